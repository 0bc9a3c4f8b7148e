import { readdirSync, readFileSync } from 'node:fs';
import { IntlMessageFormat } from 'intl-messageformat';
import { expect, test } from 'vitest';
import { ENGLISH } from '#api/messages/english.ts';
import messages from '#api/messages/fr.json';
import pages from './fr.json';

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
  for (const [key, french] of Object.entries(messages))
    expect(valuesOf(french), key).toEqual(valuesOf(ENGLISH[key]));
});

test("each of the server's messages has its French, and no French is left over", () => {
  expect(Object.keys(messages).sort()).toEqual(Object.keys(ENGLISH).sort());
  const hasWords = (text) => /\p{L}/u.test(text.replace(/\{\w+\}/g, ''));
  expect(
    Object.keys(ENGLISH).filter((key) => hasWords(ENGLISH[key]) && messages[key] === ENGLISH[key]),
  ).toEqual([]);
});
