import { SettingError, type ModelConfig } from '../../config';
import { createModelFetch, type ModelFetch } from '../fetch';
import type { Connection, Provider } from './types';

type Vendor = {
  load(): Promise<{ connect(connection: Connection): Provider }>;
  url?: string;
  /** A compatible server has none: it may need no key, and must not be handed another service's. */
  keyVariables: string[];
  /** The smallest window among the vendor's current general models. */
  contextTokens: number;
  maxTools?(url: URL): number | undefined;
};

const GEMINI_MAX_TOOLS = 512;
/** The compatible servers whose limit is known. OpenAI's holds for chat completions, and is not known to for Responses. */
const MAX_TOOLS_AT = new Map([
  ['api.openai.com', 128],
  ['generativelanguage.googleapis.com', GEMINI_MAX_TOOLS],
]);

const VENDORS: Record<string, Vendor> = {
  openai: {
    load: () => import('./openai'),
    url: 'https://api.openai.com/v1',
    keyVariables: ['OPENAI_API_KEY'],
    contextTokens: 128_000,
  },
  anthropic: {
    load: () => import('./anthropic'),
    url: 'https://api.anthropic.com/v1',
    keyVariables: ['ANTHROPIC_API_KEY'],
    contextTokens: 200_000,
  },
  google: {
    load: () => import('./google'),
    url: 'https://generativelanguage.googleapis.com/v1beta',
    keyVariables: ['GOOGLE_GENERATIVE_AI_API_KEY', 'GEMINI_API_KEY'],
    contextTokens: 1_048_576,
    maxTools: () => GEMINI_MAX_TOOLS,
  },
  'openai-compatible': {
    load: () => import('./openai-compatible'),
    keyVariables: [],
    contextTokens: 128_000,
    maxTools: ({ hostname }) => MAX_TOOLS_AT.get(hostname),
  },
};

export type ConnectedProvider = Provider & { apiKey?: string; contextTokens: number; maxTools?: number };

function keyFor({ id, key }: ModelConfig, { keyVariables }: Vendor): string | undefined {
  const variable = key ? 'FERMATA_MODEL_KEY' : keyVariables.find((name) => process.env[name]?.trim());
  if (!variable) {
    if (keyVariables.length === 0) return undefined;
    throw new SettingError(`FERMATA_MODEL_KEY or ${keyVariables[0]} must hold an API key for ${id}.`);
  }
  const apiKey = key ?? process.env[variable]?.trim() ?? '';
  if (!/^[!-~]+$/.test(apiKey)) throw new SettingError(`${variable} must be printable ASCII, with no spaces.`);
  return apiKey;
}

function urlFor({ id, url }: ModelConfig, vendor: Vendor): string {
  const baseURL = url ?? vendor.url;
  if (!baseURL) {
    throw new SettingError(`FERMATA_MODEL_URL is required for ${id}, such as http://127.0.0.1:11434/v1 for Ollama.`);
  }
  const { username, password } = new URL(baseURL);
  if (username || password) {
    throw new SettingError('FERMATA_MODEL_URL must hold no user name or password. Put the key in FERMATA_MODEL_KEY.');
  }
  return baseURL;
}

/** Imports the one provider package that `config.id` names. It sends nothing. */
export async function connectProvider(
  config: ModelConfig,
  fetch: ModelFetch = createModelFetch(),
): Promise<ConnectedProvider> {
  const [vendorName = '', ...name] = config.id.split('/');
  const vendor = VENDORS[vendorName];
  if (!vendor) throw new SettingError(`FERMATA_MODEL names no known provider: ${config.id}.`);
  const connection = {
    modelName: name.join('/'),
    baseURL: urlFor(config, vendor),
    apiKey: keyFor(config, vendor),
    fetch,
  };
  return {
    ...(await vendor.load()).connect(connection),
    apiKey: connection.apiKey,
    contextTokens: config.contextTokens ?? vendor.contextTokens,
    maxTools: vendor.maxTools?.(new URL(connection.baseURL)),
  };
}
