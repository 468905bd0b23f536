/** Prints Markdown that also lines up in a terminal. Columns after the first `labels` are figures. */
export function printTable(header: string[], rows: string[][], labels = 1): void {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string =>
    `| ${widths.map((width, column) => (cells[column] ?? '')[column < labels ? 'padEnd' : 'padStart'](width)).join(' | ')} |`;
  const rule = widths.map((width, column) => (column < labels ? '' : ':').padStart(width, '-'));
  console.log(`\n${[header, rule, ...rows].map(line).join('\n')}`);
}

export function verdict(isMet: boolean): string {
  return isMet ? 'met' : 'MISSED';
}
