import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { BUILT, environmentWith, type Settings } from './product';

/** A folder that only its owner can enter, gone after the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fermata-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));
  return folder;
}

/** Starts a program, which ends with the test at the latest. `output` grows as it prints. */
export function launch([program = '', ...args]: string[], cwd: string, settings: Settings = {}) {
  const child = spawn(program, args, { cwd, env: environmentWith(settings) });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text));
  return { child, output, finished: once(child, 'close').then(() => ({ code: child.exitCode, ...output })) };
}

export function fermata(args: string[], cwd: string, settings?: Settings) {
  return launch([...BUILT, ...args], cwd, settings).finished;
}
