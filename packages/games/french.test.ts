import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import { expect, test } from 'vitest';
import { commentTranslator, gamePhrases } from './french.ts';
import { loadGames } from './load.ts';
import { readStarter } from './starter.ts';
import { binaryTypes, commonTypes, gameTypes } from './types.ts';

const games = await loadGames(['examples/maze']);
const translate = await commentTranslator(games.get('maze'), 'fr');
const codeOf = async (source) => (await transform(source, { loader: 'ts', minifyWhitespace: true })).code;

function leftInEnglish(source, comment) {
  const french = translate(source).split('\n');
  return source.split('\n').filter((line, index) => comment.test(line) && line === french[index]);
}

test.each([...games.keys()])('%s has its starter and its types in French, with the same code', async (id) => {
  const { folder } = games.get(id);
  const starter = readFileSync(join(folder, 'starter.ts'), 'utf8');
  const types = Object.values({
    ...(await commonTypes()),
    ...(await binaryTypes()),
    ...(await gameTypes(id, folder)),
  });

  expect(leftInEnglish(starter, /\/\/.*[a-z]/)).toEqual([]);
  expect(leftInEnglish(String(await readStarter(games.get(id), 'python', 'en')), /#.*[a-z]/)).toEqual([]);
  expect(types.flatMap((source) => leftInEnglish(source, /^ *\/?\*+ .*[a-z]/))).toEqual([]);
  for (const source of [starter, ...types])
    expect(await codeOf(translate(source))).toBe(await codeOf(source));
});

test('an example keeps its place, and an unknown comment its words', () => {
  expect(translate("//   'd,1,4'     move your pawn to row 1, column 4\r\n  /** constructor */\n")).toBe(
    "//   'd,1,4'     déplacer votre pion en ligne 1, colonne 4\r\n  /** constructor */\n",
  );
});

test("a game has the French of the game that it is made from, and no other game's", async () => {
  const phrasesOf = (id) => gamePhrases([games.get(id)]);
  expect(await phrasesOf('quoridor')).toEqual(await phrasesOf('walle'));
  expect(await phrasesOf('quoridor')).toMatchObject({ Rows: 'Lignes' });
  expect(await phrasesOf('quoridor')).not.toHaveProperty('Chess');
  expect(await phrasesOf('chess')).toHaveProperty('Chess');
});
