export const SMALL = {
  warmUp: 200,
  messages: 2,
  waitingRuns: 1,
  calls: 1,
  people: 1,
  keys: 1,
  otherApps: 0,
  tools: 1,
  moduleBytes: 1000,
  textBytes: 100,
  dataBytes: 100,
  resultBytes: 100,
  page: 20,
};

export type Size = typeof SMALL;

export const LARGE: Size = {
  warmUp: 200,
  messages: 2000,
  waitingRuns: 2000,
  calls: 100,
  people: 500,
  keys: 500,
  otherApps: 30,
  tools: 100,
  moduleBytes: 2_000_000,
  textBytes: 250_000,
  dataBytes: 60_000,
  resultBytes: 4_000_000,
  page: 200,
};
