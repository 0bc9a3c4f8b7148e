import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { seededRandom } from '#core/random.ts';
import { quotePath } from './shell.ts';

test.skipIf(process.platform === 'win32')('a shell reads any quoted path as that one word', () => {
  const random = seededRandom(1, 0);
  const pieces = [...`ab é$\`"'\\!*;&|(){}#~\n`, '$(echo x)', '$HOME'];
  const piece = () => pieces[Math.floor(random() * pieces.length)];
  const paths = Array.from({ length: 300 }, (_, index) =>
    Array.from({ length: 1 + (index % 6) }, piece).join(''),
  );
  const script = `printf '%s\\0' ${paths.map((path) => quotePath(path)).join(' ')}`;
  expect(
    String(execFileSync('sh', ['-c', script]))
      .split('\0')
      .slice(0, -1),
  ).toEqual(paths);
});

test.each([
  ['matches\\a b.json', '"matches\\a b.json"'],
  ["it's $x.json", "'it''s $x.json'"],
  ['-a.json', '"./-a.json"'],
])('on Windows, %s is written %s', (path, quoted) => {
  expect(quotePath(path, true)).toBe(quoted);
});
