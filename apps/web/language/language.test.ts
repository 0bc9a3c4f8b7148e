import { readdirSync, readFileSync } from 'node:fs';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import pages from './fr.json';
import server from './server.fr.json';

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .map((path) => readFileSync(`${folder}/${path}`, 'utf8'))
    .join('\n');

test("fr.json has exactly the pages' messages", () => {
  const used = [...sourcesIn('apps/web').matchAll(/\b(?:t|rich)\(\s*'([^']+)'/g)].map(
    ([, english]) => english,
  );
  expect(Object.keys(pages).sort()).toEqual([...new Set(used)].sort());
});

test('each translation takes the same values as its original', () => {
  const LITERAL = 0;
  const names = (parts) =>
    parts.flatMap(({ type, value, children = [], options = {} }) => [
      ...(type === LITERAL || value === undefined ? [] : [value]),
      ...names([...children, ...Object.values(options).flatMap((option) => option.value)]),
    ]);
  const valuesOf = (message) => new Set(names(new IntlMessageFormat(message, 'fr').getAst()));
  for (const [english, french] of Object.entries(pages))
    expect(valuesOf(french), english).toEqual(valuesOf(english));
});

test('server.fr.json translates words that the server still says', () => {
  const source = sourcesIn('apps/server') + readFileSync('packages/core/match/record.ts', 'utf8');
  for (const [english, french] of Object.entries(server)) {
    const holes = (text) => text.match(/\{\*?\w+\}/g)?.sort();
    expect(holes(french), english).toEqual(holes(english));
    // Word by word, since some sentences are put together from parts.
    for (const word of english.replace(/\{\*?\w+\}/g, '').match(/[a-z]+/gi) ?? [])
      expect(source.includes(word), english).toBe(true);
  }
});

test("each of the server's refusals that is one fixed sentence has its French", () => {
  const refusals = sourcesIn('apps/server').matchAll(
    /(?:new HttpError\(\s*\d+,\s*'[\w-]+',|new InputError\(|refuse\([\w.]+,)\s*(['"])(.+?)\1,?\s*\)/g,
  );
  expect([...refusals].map((match) => match[2]).filter((english) => !(english in server))).toEqual([]);
});
