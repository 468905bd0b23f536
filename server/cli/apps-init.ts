import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { packageRoot } from '../package-root';
import { CommandError } from './failure';
import { say, shellWord } from './terminal';

const STARTER = join(packageRoot, 'dist', 'starter');
const STARTER_ID = 'my-app';

function appIdFor(folder: string): string {
  const unaccented = basename(resolve(folder)).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words =
    unaccented
      .replaceAll('đ', 'd')
      .slice(0, 60)
      .match(/[a-z\d]+/g) ?? [];
  const id = words.join('-');
  // YAML would read a bare number or one of these words as something other than text.
  return /^(\d|true$|false$|null$)/.test(id) ? `app-${id}` : id || STARTER_ID;
}

export async function initApp(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).some((name) => !name.startsWith('.'))) {
    throw new CommandError(`${folder} is not empty. Name a new folder.`);
  }
  const appId = appIdFor(folder);
  for (const name of await readdir(STARTER)) {
    const text = (await readFile(join(STARTER, name), 'utf8')).replaceAll(STARTER_ID, appId);
    // npm leaves any .gitignore out of a package. Appending keeps the one that the folder may have.
    if (name === 'gitignore') await writeFile(join(folder, '.gitignore'), `\n${text}`, { flag: 'a' });
    else await writeFile(join(folder, name), text);
  }
  say(`Created ${appId} in ${folder}. With Fermata running:

  fermata apps install ${shellWord(folder)}
  cd ${shellWord(folder)} && node server.js

Then send this in the chat:

  /call ask-approval {"question":"Ship it?"}`);
}
