// Apps choose ids, names and messages. None of them may move the cursor, retitle the window or reorder a line.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells out what a terminal would obey, as JSON does. So JSON text keeps its meaning. */
export function printable(line: string): string {
  return line.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

function write(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${text.split('\n').map(printable).join('\n')}\n`);
}

export function say(text: string): void {
  write(process.stdout, text);
}

export function warn(text: string): void {
  write(process.stderr, text);
}

/** Lines up cells in columns. A cell stays on one line, whatever it holds. */
export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}

/** A word that can be pasted into a shell. */
export function shellWord(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
