// Strategies of several files, as teams zip them.
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '#core/errors.ts';
import { scratch } from '../../../test/support/scratch.ts';
import { doing } from '../../../test/support/strategies.ts';
import { fileOf, table } from '../../../test/support/table.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { compileStrategy } from '../compile.ts';
import { openProject, packProject } from './upload.ts';

const { play } = table();
const zipped = (files) => fileOf(zipOf(files), 'bot.zip');
const run = async (files) =>
  play({ name: 'Z', strategy: await compileStrategy(zipped(files)) }, { maxTurns: 1 });
const PLAIN = doing('');

test.each([
  ['its name', { 'a/b/IATeam07.ts': PLAIN, 'a/b/old.ts': PLAIN }, 'IATeam07.ts'],
  ["the kit's name", { 'IATeamXX.ts': PLAIN, 'DumbIA.ts': PLAIN, 'IATeamXX.test.ts': '' }, 'IATeamXX.ts'],
  ['its function', { 'test/src/main.ts': PLAIN, 'test/notes.ts': '// decidePlay: to do\n' }, 'src/main.ts'],
  ['its source, not its output', { 'IATeam01.ts': PLAIN, 'dist/IATeam01.js': PLAIN }, 'IATeam01.ts'],
  ["Windows's paths", { 'bot\\main.ts': PLAIN }, 'main.ts'],
  [
    'what is left without the clutter',
    { 'bot/a.ts': PLAIN, '__MACOSX/bot/._a.ts': '\0', 'bot/node_modules/x/a.ts': PLAIN.padEnd(2 ** 21) },
    'a.ts',
  ],
  [
    'its Python function',
    { 'main.py': 'def decide_play(s): pass', 'test_main.py': 'def decide_play(s): pass' },
    'main.py',
  ],
])('the entry is found by %s', async (_, files, entry) => {
  expect((await openProject(zipped(files))).entry).toBe(entry);
});

test('files import each other in every usual way', async () => {
  const { logs, detail } = await run({
    'bot/src/IATeam01.ts': `
      import { Cell, one } from '../lib';
      import { two } from './two.js';
      import book, { name } from './book.json' with { type: 'json' };
      import { Shape } from './shapes';
      import { Side } from './Side';
      const { three } = require('./three');
      // import './gone';
      function decidePlay(state) { console.log(one, two(), three, Side.North, name, book.list); return 'i,0,4'; }`,
    'bot/lib/index.ts': "export { Cell, one } from './one.ts';",
    'bot/lib/one.ts':
      "import { WIN } from 'joute/search'; export type Cell = number; export const one = WIN / WIN;",
    'bot/src/two.ts':
      "import { one } from '../lib'; const decidePlay = () => 2 * one; export { decidePlay as two };",
    'bot/src/three.js': 'module.exports = { three: 3 };',
    'bot/src/side.ts': 'export const enum Side { North = 4 }',
    'bot/src/shapes.d.ts': 'export interface Shape {}',
    'bot/src/book.json': '\uFEFF{ "name": "é", "list": [5] }',
    'bot/src/unused.ts': 'this is not code',
  });
  expect([detail, logs[0]]).toEqual(['', '1 2 3 4 é [5]\n']);
});

test("a stack names the team's own files and lines", async () => {
  const { detail } = await run({
    'IATeam01.ts': doing('fail();', "import { fail } from './lib/é fail.ts';"),
    'lib/é fail.ts': "type A = 1;\n\nexport function fail(): A {\n  throw new Error('no');\n}",
  });
  expect(detail.match(/\(.*\)/g)).toEqual(['(lib/é fail.ts:4:9)', '(IATeam01.ts:3:3)']);
});

const secret = join(scratch({ 'secret.json': '"SECRET"' }), 'secret.json');
const importing = (path) => doing('console.log(x);', `import x from '${path}';`);
const half = `export default 1; //${' '.repeat(2 ** 19)}`;

test.each([
  ['no entry', { 'a.ts': 'export const a = 1;' }, 'bot.zip has no file with a function decidePlay'],
  ['two entries', { 'a.ts': PLAIN, 'b/b.ts': PLAIN }, 'several files that could play: a.ts, b/b.ts'],
  ['two named entries', { 'IATeam01.ts': PLAIN, 'IATeam02.ts': PLAIN }, 'several files'],
  ['a syntax error', { 'a.ts': importing('./b'), 'b.ts': '\nlet = ;' }, /^b.ts:2:/],
  ['broken JSON', { 'a.ts': importing('./b.json'), 'b.json': '{\n"a": }' }, /^b.json:2:6/],
  [
    'a missing export',
    { 'a.ts': `\n${importing('./b')}`, 'b.ts': 'export const y = 1;' },
    /^a.ts:2:8 .*b.ts does not export "default"/,
  ],
  [
    'a package',
    { 'a.ts': importing('./b'), 'b.ts': "export { default } from 'node:fs';" },
    /^b.ts:1:1 .*cannot import "node:fs"/,
  ],
  ['a file that is not code', { 'a.ts': importing('./.env'), '.env': 'A=1' }, 'the project has no such file'],
  [
    'a path that climbs out',
    { 'a.ts': importing(`${'../'.repeat(20)}${secret.slice(1)}`) },
    'the project has no such file',
  ],
  [
    'an entry that climbs out',
    { 'a.ts': importing('../b.json'), '../b.json': '1' },
    'the project has no such file',
  ],
  ['an absolute path', { 'a.ts': importing(secret) }, 'cannot import'],
  ['too much in all', { 'a.ts': PLAIN, 'b.ts': half, 'c.ts': half }, 'together are at most 1 MB'],
  [
    'too much in its packages',
    { 'a.ts': importing('./test/b'), 'test/b.ts': `import './c';${half}`, 'test/c.ts': half },
    'together are at most 1 MB',
  ],
])('a zip with %s is refused, with the cause', async (_, files, message) => {
  const refusal = compileStrategy(zipped(files));
  await expect(refusal).rejects.toThrow(message);
  await expect(refusal).rejects.toBeInstanceOf(InputError);
});

test.each([
  'require(PATH)',
  'module.require(PATH)',
  "module['require'](PATH)",
  '(0, require)(PATH)',
  'require?.(PATH)',
  'import(PATH)',
])('a path that is worked out, in %s, is never looked for', async (call) => {
  const path = `\`${'../'.repeat(20)}${secret.slice(1, -'secret.json'.length)}\${state.name}.json\``;
  const files = {
    'a.ts': doing(
      '',
      `import './b';\nconst state = { name: 'secret' };\nawait ${call.replace('PATH', path)};`,
    ),
    'b.ts': '',
  };
  expect((await run(files)).detail).toMatch(/^Error: .*only a path in quotes/);
});

test('a zip that is cut short or changed is refused or plays, and is never our failure', async () => {
  const { bytes } = zipped({ 'a.ts': importing('./b'), 'b.ts': 'export default 1;' });
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), fc.boolean(), async (at, value, isCut) => {
      const changed = isCut ? bytes.subarray(0, at) : Buffer.from(bytes).fill(value, at, at + 1);
      const opened = await openProject(fileOf(changed, 'bot.zip')).catch((error) => error);
      expect(opened instanceof InputError || opened.entry?.endsWith('.ts')).toBe(true);
    }),
    { seed: 1 },
  );
});

test('a packed project opens as it was, whatever its files are called', async () => {
  const files = new Map(
    Object.entries({ 'new.ts': importing('./test/IATeam01'), 'test/IATeam01.ts': PLAIN }).map(
      ([path, text]) => [path, new Uint8Array(Buffer.from(text))],
    ),
  );
  const project = { language: 'typescript', entry: 'new.ts', files };
  const packed = await packProject(project);
  expect([packed.fileName, await openProject(packed)]).toEqual(['new.zip', project]);
  expect(await packProject(project)).toEqual(packed);
});
