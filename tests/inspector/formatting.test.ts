import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { curlCommand } from '../../components/inspector/curl';
import { duration, roughDuration } from '../../components/inspector/format';
import { formatPage, PAGE_LENGTH, pageCount } from '../../components/inspector/json-pages';

const pageText = (text: string, page = 0) =>
  formatPage(text, page)
    .map((token) => token.text)
    .join('');

describe('JSON pages', () => {
  it('indents any value as JSON.stringify does', () => {
    fc.assert(
      fc.property(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom('', '\t'), (value, spacing) => {
        expect(pageText(JSON.stringify(value, null, spacing))).toBe(JSON.stringify(value, null, 2));
      }),
      { seed: 1 },
    );
  });

  it('keeps digits, escapes and keys that parsing would change', () => {
    expect(pageText(String.raw`{"2":9007199254740993,"1":1.10,"__proto__":"\u0000","1":1e400}`)).toBe(
      '{\n  "2": 9007199254740993,\n  "1": 1.10,\n  "__proto__": "\\u0000",\n  "1": 1e400\n}',
    );
  });

  it('loses nothing wherever a page ends', () => {
    const tail = JSON.stringify({ 'a "key" \\': ['😀 {[ , ', 12345, {}] });
    for (let shift = 0; shift < tail.length + 5; shift++) {
      const text = `["${'x'.repeat(PAGE_LENGTH - shift)}",${tail}]`;
      const pages = Array.from({ length: pageCount(text) }, (_, page) => pageText(text, page));
      expect(pages.every((page) => page.isWellFormed())).toBe(true);
      expect(JSON.parse(pages.join(''))).toEqual(JSON.parse(text));
    }
  });
});

describe('copy as curl', () => {
  it.each(['pay_1', `it's "$HOME" \`id\` !! \\ ; & #`, 'a/b?c=%20 {x} [1-2]', '支払い😀'])(
    'hands curl the id %s unchanged',
    (operationId) => {
      const jobId = `job '1' $PATH`;
      const command = curlCommand('complete', { coreUrl: 'http://127.0.0.1:3000', operationId, jobId });
      const script = `JOB_TOKEN=secret; curl() { printf '%s\\n' "$@"; }; ${command}`;
      const [url = '', ...rest] = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\n');
      expect(new URL(url).pathname.split('/').map(decodeURIComponent)).toEqual([
        '',
        'v1',
        'app-operations',
        operationId,
        'complete',
      ]);
      expect(rest.slice(0, 4)).toEqual(['-H', 'Authorization: Bearer secret', '-H', `x-sota-job-id: ${jobId}`]);
    },
  );
});

describe('durations', () => {
  it('names the two largest units', () => {
    expect([0, 999, 4299, 59_999, 185_000, 3_600_000, 187_200_000].map(duration)).toEqual([
      '0 ms',
      '999 ms',
      '4.2 s',
      '59 s',
      '3 min 5 s',
      '1 h',
      '2 d 4 h',
    ]);
  });

  it('gives an estimate two digits', () => {
    expect([347, 4299, 185_000].map(roughDuration)).toEqual(['350 ms', '4.3 s', '3.1 min']);
  });
});
