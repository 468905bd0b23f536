import { keepPreviousData } from '@tanstack/react-query';

type Polling = {
  refetchInterval: number | false;
  refetchOnWindowFocus: boolean;
  refetchOnReconnect: boolean;
  placeholderData: typeof keepPreviousData;
};

/** Query options that follow the page's Pause, and keep the old figures on screen while a new filter loads. */
export function polling(live: boolean, everyMs: number): Polling {
  return {
    refetchInterval: live && everyMs,
    refetchOnWindowFocus: live,
    refetchOnReconnect: live,
    placeholderData: keepPreviousData,
  };
}
