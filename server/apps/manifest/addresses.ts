import { BlockList, isIP } from 'node:net';
import type { Environment } from '../../environment';
import type { Manifest } from './fields';
import type { FieldPath, Findings } from './problems';

export type Addresses = { baseUrl?: string; healthUrl?: string };

const OVERLAYS = {
  development: ['local', 'development'],
  staging: ['stg', 'staging'],
  production: ['prod', 'production'],
} as const;

const LOOPBACK_HOST = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const PRIVATE_NAME = /^[^.]+$|\.(internal|local|lan|svc|test|home\.arpa)$/;

function isPrivateHost(hostname: string): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  if (!isIP(address)) return PRIVATE_NAME.test(hostname);
  const ranges = new BlockList();
  ranges.addSubnet('10.0.0.0', 8);
  ranges.addSubnet('100.64.0.0', 10);
  ranges.addSubnet('172.16.0.0', 12);
  ranges.addSubnet('192.168.0.0', 16);
  ranges.addSubnet('fc00::', 7, 'ipv6');
  return ranges.check(address, isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

/** Tokens and users' input go to this address, so they must not cross the internet in the clear. */
function checkTransport(url: string, path: FieldPath, findings: Findings): void {
  const { protocol, hostname } = new URL(url);
  if (protocol === 'https:' || LOOPBACK_HOST.test(hostname)) return;
  if (isPrivateHost(hostname)) findings.warn(path, 'uses http://, so tokens cross your private network unencrypted');
  else findings.refuse(path, 'must use https://, unless its host is loopback or on a private network');
}

const withoutTrailingSlash = (url: string): string => new URL(url).href.replace(/\/+$/, '');

/** Applies the environment's overlay, and then `override`, to the service's and the health check's addresses. */
export function resolveAddresses(
  manifest: Manifest,
  environment: Environment,
  override: string | undefined,
  findings: Findings,
): Addresses {
  const [name, rival] = OVERLAYS[environment].filter((key) => manifest.environments?.[key]);
  if (rival) findings.refuse(['environments', rival], `means the same as environments.${name}: keep one`);
  const layers = [
    { path: ['service', 'baseUrl'], service: manifest.service, health: manifest.health },
    { path: ['environments', name ?? '', 'service', 'baseUrl'], ...(name && manifest.environments?.[name]) },
    { path: ['baseUrl'], service: override ? { baseUrl: override } : undefined, health: undefined },
  ];
  let baseUrl: string | undefined;
  let healthUrl: string | undefined;
  for (const { service, health } of layers) {
    const moved = service?.baseUrl ? withoutTrailingSlash(service.baseUrl) : baseUrl;
    // A health check under the service's address follows the service.
    if (baseUrl && moved && healthUrl?.startsWith(`${baseUrl}/`)) healthUrl = moved + healthUrl.slice(baseUrl.length);
    if (health?.url) healthUrl = new URL(health.url).href;
    baseUrl = moved;
  }
  const source = layers.findLast(({ service }) => service?.baseUrl);
  if (baseUrl && source) checkTransport(baseUrl, source.path, findings);
  return { baseUrl, healthUrl };
}
