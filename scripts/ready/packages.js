import { existsSync, readFileSync } from 'node:fs';

/** @param {string} path @returns {Record<string, { version?: string, dev?: true, devOptional?: true, optional?: true }>} */
function packagesIn(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')).packages : {};
}

/**
 * Whether node_modules lacks a package of the lock file. A built checkout runs without the development ones.
 * @param {{ dev: boolean }} wanted
 */
export function lacksPackages(wanted) {
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).some(([path, { version, dev, devOptional, optional }]) => {
    const isNeeded = path !== '' && !optional && (wanted.dev || !(dev || devOptional));
    return isNeeded && installed[path]?.version !== version;
  });
}

/** No package needs its install script, and ours would start a second build. The rest undoes what a calling npm may have set. */
export const INSTALL_ARGUMENTS = ['install', '--no-save', '--ignore-scripts', '--no-audit', '--no-fund'].concat([
  '--include=dev',
  '--global=false',
  '--location=project',
  '--dry-run=false',
]);
