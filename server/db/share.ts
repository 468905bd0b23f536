/**
 * Lets callers that are woken by one event share one answer, as when thousands of watchers of a conversation all ask
 * what has changed. A caller woken by a later event always asks afresh, so nobody is given a stale answer.
 */
export function createSharing(): <T>(question: string, ask: () => Promise<T>) => Promise<T> {
  const asked = new Map<string, Promise<unknown>>();
  return <T>(question: string, ask: () => Promise<T>): Promise<T> => {
    if (asked.size === 0) process.nextTick(() => asked.clear());
    const answer = (asked.get(question) as Promise<T> | undefined) ?? ask();
    asked.set(question, answer);
    return answer;
  };
}
