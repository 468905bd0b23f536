type Flight<Value> = { landed: Promise<unknown>; next?: Promise<Value> };

/**
 * Lets concurrent callers with one key share a read. A caller never joins a read that is already under way, which
 * might predate a revocation: it waits for the next, along with all who arrive in the meantime.
 */
export function shareReads<Value>(read: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const flights = new Map<string, Flight<Value>>();

  function start(key: string): Promise<Value> {
    const result = read(key);
    const land = (): void => {
      if (!flight.next) flights.delete(key);
    };
    const flight: Flight<Value> = { landed: result.then(land, land) };
    flights.set(key, flight);
    return result;
  }

  return (key) => {
    const flight = flights.get(key);
    return flight ? (flight.next ??= flight.landed.then(() => start(key))) : start(key);
  };
}
