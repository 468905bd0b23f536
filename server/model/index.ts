import type { Logger } from 'pino';
import type { ModelConfig } from '../config';
import type { Tuning } from './provider-model';
import type { Model } from './types';

/** Throws a `SettingError` for a missing key or URL. `tuning` shortens the waits and limits, for tests. */
export async function createModel(config: ModelConfig, log: Logger, tuning: Tuning = {}): Promise<Model> {
  if (config.id === 'demo') return (await import('./demo/index')).createDemoModel();
  return (await import('./provider-model')).createProviderModel(config, log, tuning);
}
