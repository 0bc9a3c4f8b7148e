// A game's words are made as it plays, so they are found by playing. test/language.test.ts checks Joute's own.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { advance, explainRefusal, legalMovesOf, outcomeOf, startOf } from '#core/game/progress.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { makeTranslator } from '#core/text/phrasebook.ts';
import { loadGames } from '#games/load.ts';
import { desk } from '../support/joute.ts';

const games = await loadGames(['examples/maze']);
const read = (path) => readFileSync(path, 'utf8');
const books = [
  'packages/sandbox/fr.json',
  ...[...games.values()].map(({ folder }) => join(folder, 'fr.json')).filter(existsSync),
].map((path) => JSON.parse(read(path)));
const phrases = Object.assign({}, ...books);
const translate = makeTranslator(phrases);

/** A placeholder can swallow English that was added to a message, so a changed line is not proof enough. */
const ENGLISH =
  /(?<!\p{L})(the|is|it|to|of|and|or|not|no|you|your|has|that|with|must|after|player)(?!\p{L})/iu;

function expectFrench(text) {
  // Indented lines quote the source or the stack.
  for (const line of text.split('\n').filter((each) => /^\S/.test(each))) {
    expect(translate(line)).not.toBe(line);
    expect(translate(line)).not.toMatch(ENGLISH);
  }
}

function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
  throw new Error('Nothing was thrown');
}

test('each translation has the placeholders of its key, and no key has two translations', () => {
  const placeholders = (text) => (text.match(/\{\*?\w+\}/g) ?? []).sort();
  for (const [english, french] of books.flatMap(Object.entries)) {
    expect(placeholders(french), english).toEqual(placeholders(english));
    expect(french, english).toBe(phrases[english]);
    expect(french).not.toMatch(/'|« | [»:;?!]/);
  }
});

test.each([
  ...[...games.values()].map(({ folder }) => join(folder, 'rules.md')),
  'docs/teams/strategy.md',
  'docs/teams/strategy-shapes.md',
  'docs/teams/strategy-python.md',
  'docs/teams/tutorial.md',
])('%s has the same code, headings and table rows in French', (path) => {
  const outline = (page) => ({
    code: page.match(/```.*?```|`[^`]+`/gs),
    headings: page.match(/^#+ /gm),
    rows: page.match(/^\|.*/gm)?.map((row) => row.split('|').length),
  });
  expect(outline(read(path.replace(/\.md$/, '.fr.md')))).toEqual(outline(read(path)));
});

test('the verdict on a file that cannot be read is in French, except in JSON', async () => {
  const { run } = desk();
  expect((await run('check none.ts --language fr')).stdout).toContain('Impossible de lire none.ts');
  expect((await run('check none.ts --language=fr --json')).stdout).toContain('Cannot read none.ts');
});

describe('the games', () => {
  const SAME_NAME = ['Wall-e', 'Quoridor', 'Dobutsu shogi', '2048'];
  /** Cramped boards, where the rarer refusals come soon. */
  const VARIANTS = {
    walle: [{ rows: 3, cols: 3, walls: 4 }],
    quoridor: [{ rows: 4, cols: 4, walls: 3 }],
    chess: [{ fen: '4k3/PP6/8/8/8/8/6pp/4K3 w - - 0 1' }],
  };
  const MALFORMED = ['', 'move: 1', 'd,99,0', 'd,NaN,1', 'd,01,1', 'D,01,1', 'D, 01,1', 'i,1,1', '2b2a+'];
  const misspellings = (move) => [` ${move}`, move.toUpperCase(), `${move}q`, `${move}+`, move.slice(0, -1)];

  test.each([...games.keys()])('%s has its labels, endings and refusals in French', (id) => {
    const { game } = games.get(id);
    const said = new Set(Object.values(game.settings).map(({ label }) => label));
    if (!SAME_NAME.includes(game.name)) said.add(game.name);
    const refusals = new Map();
    const random = seededRandom(1, 0);
    const pick = (list) => list[Math.floor(random() * list.length)];

    for (const chosen of [{}, ...(VARIANTS[id] ?? [])]) {
      const settings = makeMatchSettings(game, { rules: chosen });
      const rules = game.rules(settings.rules, settings.seats);
      // Moves that were legal elsewhere are well spelt, so they reach the rules behind the notation.
      const seen = new Set();
      let progress = startOf(game, rules, settings, random);
      for (let turn = 0; turn < 600; turn++) {
        const legal = legalMovesOf(rules, progress);
        for (const move of legal) seen.add(move);
        const known = [...seen];
        const tries = Array.from({ length: 20 }, () => pick(known));
        for (const move of [
          ...tries,
          ...MALFORMED,
          ...misspellings(pick(legal.length > 0 ? legal : known)),
        ]) {
          const refusal = advance(rules, progress, move);
          if (typeof refusal === 'string') refusals.set(refusal, explainRefusal(move, refusal));
        }
        const outcome = outcomeOf(rules, progress);
        if (outcome !== null) said.add(outcome.reason);
        progress = outcome ? startOf(game, rules, settings, random) : advance(rules, progress, pick(legal));
      }
    }
    // These two have four moves, and so little to refuse.
    expect(refusals.size).toBeGreaterThan({ snakes: 0, 2048: 1 }[id] ?? 2);
    for (const text of [...said, ...refusals.values()]) expectFrench(text);
  });

  test('the endings that chance seldom reaches are in French', () => {
    for (const { folder } of games.values()) {
      const endings = /^## The end\n(.*?)^## /ms.exec(read(join(folder, 'rules.md')))?.[1] ?? '';
      for (const [, reason] of endings.matchAll(/^\| `(.+?)`/gm)) expectFrench(reason);
    }
    expectFrench('all-eaten');
  });

  test.each([
    ['walle', { rows: 1 }],
    ['walle', { placement: 1 }],
    ['walle', { size: 1 }],
    ['maze', { size: 1 }],
    ...[1, 'X', 'XX./.../...', 'XXX/OO./O..', 'XXX/OO./...'].map((position) => ['tictactoe', { position }]),
    ...[
      'x',
      '8/8/8/8/8/8/8/4K3 w - - 0 1',
      '4k3/8/8/8/8/8/8/4K3 w K - 0 1',
      '4k3/8/8/8/8/8/8/4K3 w - e6 0 1',
      '4k3/8/8/8/8/8/4R3/4K3 w - - 0 1',
    ].map((fen) => ['chess', { fen }]),
  ])('%s refuses the settings %j in French', (id, rules) => {
    expectFrench(errorOf(() => makeMatchSettings(games.get(id).game, { rules })));
  });
});
