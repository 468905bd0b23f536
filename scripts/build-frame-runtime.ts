import { createHash } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { packageRoot } from '../server/package-root';

/**
 * Writes the page that apps' UI runs in. It is a single file, so that its policy can allow no network at all:
 * only this script, and the blobs that the script makes of an app's modules.
 */
export async function buildFrameRuntime(): Promise<void> {
  const [script, styles] = await Promise.all([bundle('main.ts'), bundle('frame.css')]);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash('sha256').update(script).digest('base64')}' blob:`,
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'font-src data:',
    'media-src data: blob:',
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');

  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fermata</title>
<style>${styles}</style>
<body><script>${script}</script></body>
</html>
`;

  // By rename, since a running server may be reading the file.
  const folder = join(packageRoot, 'public', 'app-frame');
  const draft = join(folder, `.${process.pid}.tmp`);
  await mkdir(folder, { recursive: true });
  await writeFile(draft, html);
  await rename(draft, join(folder, 'frame.html'));
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(packageRoot, 'components', 'app-frame', 'runtime', entry)],
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    loader: { '.woff2': 'dataurl' },
    target: 'es2022',
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return outputFiles.map((file) => file.text).join('');
}
