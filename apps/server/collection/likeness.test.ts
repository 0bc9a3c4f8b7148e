import { readFileSync } from 'node:fs';
import { transform } from 'esbuild';
import { expect, test } from 'vitest';
import { fingerprintOf } from '#sandbox/project/fingerprint.ts';
import { openProject } from '#sandbox/project/upload.ts';
import { zipOf } from '../../../test/support/zips.ts';
import { readSamples } from '../games/samples.ts';
import { ALIKE, likeness } from './likeness.ts';

const basic = readFileSync('packages/games/walle/house/BasicIA.ts', 'utf8');
const fingerprint = (source, fileName = 'a.ts') =>
  openProject(
    source.constructor === Object
      ? { fileName: 'a.zip', bytes: zipOf(source) }
      : { fileName, bytes: Buffer.from(source) },
  ).then(fingerprintOf);
const alike = async (a, b, fileName) =>
  likeness(await fingerprint(a, fileName), await fingerprint(b, fileName));

test('other names, layout, quotes, comments, types and logs change nothing', async () => {
  const disguised = basic
    .replace(/\b(stride|lead|best|moves|state|tied)\b/g, 'mon_$1')
    .replace(/: (string|number)(\[\])?(?=[,)])/g, ': any')
    .replace(/\/\/.*/g, '/* à nous */')
    .replace('const distance', 'console.log("ours"); const distance')
    .replaceAll("'", '"')
    .replaceAll('\n', '\r\n\t');
  expect(await alike(basic, disguised)).toBe(1);
});

test('a copy is still flagged when minified as in the kit, reordered, or given a spare function', async () => {
  const [top, helper] = basic.split(/(?=\/\*\* The move with)/);
  const { code } = await transform(basic, { loader: 'ts', minify: true, format: 'esm' });
  for (const copy of [code, helper + top, `${basic}\nfunction twice(n: number) { return 2 * n; }`])
    expect(await alike(basic, copy)).toBeGreaterThan(ALIKE);
});

test('no two different samples are flagged', async () => {
  const sources = [basic, ...(await readSamples()).map(({ bytes }) => bytes)];
  for (const [index, a] of sources.entries())
    for (const b of sources.slice(index + 1)) expect(await alike(a, b)).toBeLessThan(ALIKE);
});

test('a sample of a large file gives nearly the likeness that all of it would', async () => {
  const table = (from, to) =>
    `export const book = [${Array.from({ length: to - from }, (_, at) => `"move ${from + at}"`)}];`;
  expect(await alike(table(0, 20_000), table(0, 20_000))).toBe(1);
  expect(await alike(table(0, 20_000), table(2000, 20_000))).toBeCloseTo(0.9, 1);
  expect(await alike(table(0, 20_000), table(10_000, 30_000))).toBeCloseTo(1 / 3, 1);
  expect(await alike(table(0, 20_000), table(0, 500))).toBeLessThan(0.05);
});

test("a copy is found in any of a project's files", async () => {
  const project = { 'IATeam01.ts': "export { decidePlay } from './lib/brain';", 'lib/brain.ts': basic };
  expect(await alike(basic, project)).toBeGreaterThan(ALIKE);
  project['lib/brain.ts'] = "import { alphaBeta } from 'joute/search'; export const decidePlay = alphaBeta;";
  expect(await fingerprint(project)).toMatchObject({ importsSearch: true });
});

test('a Python copy is found under other names, comments and prints, and another strategy is not', async () => {
  const [walle, chess] = ['walle', 'chess'].map((id) =>
    readFileSync(`packages/games/${id}/starter.py`, 'utf8'),
  );
  const disguised = walle
    .replace(/\b(moves|best|me|evaluate)\b/g, 'mon_$1')
    .replace(/#.*/g, '# à nous')
    .replace(/print\(.*/, 'print((1))');
  expect(await alike(walle, disguised, 'a.py')).toBe(1);
  expect(await alike(walle, chess, 'a.py')).toBeLessThan(0.5);
});
