// The French is keyed by the English, so rewording a message silently loses its translation.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { advance, explainRefusal, legalMovesOf, outcomeOf, startOf } from '#core/game/progress.ts';
import { FAULTS, redact } from '#core/match/record.ts';
import { replayMoves, replayRecord } from '#core/match/replay.ts';
import { CONTEST_DEFAULTS, makeMatchSettings } from '#core/match/settings.ts';
import { seededRandom } from '#core/random.ts';
import { makeTranslator } from '#core/text/phrasebook.ts';
import { loadGames } from '#games/load.ts';
import { checkStrategy } from '#sandbox/check.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { answerFor, describeError } from '#sandbox/isolate/answer.ts';
import { TOO_COMPLEX } from '#sandbox/languages/typescript/too-complex.ts';
import { capLog } from '#sandbox/log.ts';
import { doing, runner } from '../support/strategies.ts';
import { fileOf, table } from '../support/table.ts';

const games = await loadGames(['examples/maze']);
const read = (path) => readFileSync(path, 'utf8');
const books = [
  'packages/sandbox/fr.json',
  ...[...games.values()].map(({ folder }) => join(folder, 'fr.json')).filter(existsSync),
].map((path) => JSON.parse(read(path)));
const phrases = Object.assign({}, ...books);
const kit = JSON.parse(read('apps/cli/fr.json'));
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
  for (const [english, french] of [...books, kit].flatMap(Object.entries)) {
    expect(placeholders(french), english).toEqual(placeholders(english));
    expect(french, english).toBe(phrases[english] ?? kit[english]);
    expect(french).not.toMatch(/'|« | [»:;?!]/);
  }
});

test.each([
  ...[...games.values()].map(({ folder }) => join(folder, 'rules.md')),
  'docs/strategy.md',
  'docs/strategy-shapes.md',
  'docs/strategy-python.md',
  'docs/tutorial.md',
])('%s has the same code, headings and table rows in French', (path) => {
  const outline = (page) => ({
    code: page.match(/```.*?```|`[^`]+`/gs),
    headings: page.match(/^#+ /gm),
    rows: page.match(/^\|.*/gm)?.map((row) => row.split('|').length),
  });
  expect(outline(read(path.replace(/\.md$/, '.fr.md')))).toEqual(outline(read(path)));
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
    for (const reason of ['turn-limit', 'all-eaten', ...FAULTS]) expectFrench(reason);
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

describe('the judge', () => {
  const { game, sandbox } = table();
  const settings = makeMatchSettings(game.game, { moveMs: 200 });
  const check = async (source, more = {}) =>
    (
      await checkStrategy(
        sandbox,
        game,
        { ...CONTEST_DEFAULTS, ...settings, ...more },
        compileStrategy(fileOf(source)),
      )
    ).message;

  test.each([
    ['a good file', runner()],
    ['an empty file', ' '],
    ['a zip', 'PK\x03\x04'],
    ['a binary file', '\x7fELF\0'],
    ['a large file', ' '.repeat(2 ** 20 + 1)],
    ['Java', 'public class IATeam01 {}'],
    ['a syntax error', 'const a: number = ;'],
    ['a missing brace', 'function decidePlay() {'],
    ['code fences', '```ts\n```'],
    ['Windows-1252', Buffer.from(doing('const côté = 1;'), 'latin1')],
    ['no decidePlay', 'export const a = 1;'],
    ['a misspelt decidePlay', 'export function decideplay() {}'],
    ['an async decidePlay', 'export async function decidePlay() {}'],
    ['a method', 'export default class Bot { decidePlay() {} }'],
    ['an import', doing('', 'import _ from "lodash";')],
    ['an import by its path', doing('alphaBeta(state);', 'import { alphaBeta } from "./joute/search.ts";')],
    ['require', doing('require("fs");')],
    ['import()', doing('import("fs");')],
    ['a type used as a value', doing('new Board();', 'import { Board } from "joute/walle";')],
    ['an illegal move', runner(0, 'if (state.numTurn === 1) return "d,5,5";')],
    ['an illegal move in a search', doing('state.play("I, 00,4");')],
    ['a move that is no string in a search', doing('state.play(1);')],
    ['a wrong player', doing('state.board.wallsLeft(2);')],
    ['an endless loop', doing('for (;;);')],
    ['an endless wait', doing('', 'await new Promise(() => {});')],
    ['too much memory', doing('new ArrayBuffer(2 ** 30);')],
  ])('speaks French of %s', async (_, source) => {
    expectFrench(await check(source));
  });

  test.each([
    ['walls and openings', runner(), 2],
    [
      'a default export that plays',
      `${doing('').replace('export ', '')} export default (state) => decidePlay(state);`,
      1,
    ],
    ['a default export that does not', `${doing('')} export default () => 0;`, 1],
  ])('warns in French of %s', async (_, source, count) => {
    const { warnings } = await checkStrategy(
      sandbox,
      game,
      { ...CONTEST_DEFAULTS, ...settings },
      compileStrategy(fileOf(source)),
    );
    expect(warnings).toHaveLength(count);
    for (const { text } of warnings) expectFrench(text);
  });

  test('speaks French of a forbidden library', async () => {
    const source = doing('alphaBeta(state);', 'import { alphaBeta } from "joute/search";');
    expectFrench(await check(source, { search: false }));
  });

  test("leaves V8's message, the stack and the log as they are", async () => {
    const message = await check(doing('console.log("best: $& {move}"); state.nothing();'));
    const lines = message.split('\n');
    expect(translate(message).split('\n')).toEqual([
      'Plantage au tour 1 (numTurn 0), en tant que joueur 0 contre DumbIA.',
      ...lines.slice(1, -2),
      'Votre journal à ce tour\u00a0:',
      'best: $& {move}',
    ]);
  });

  test('speaks French of odd replies, long logs and records', () => {
    const replies = [undefined, null, 'x'.repeat(201), 1, [], Promise.resolve(), {}, true];
    for (const text of [
      ...replies.map((reply) => answerFor(reply).slice(1)),
      describeError(1),
      describeError(Symbol()),
      capLog(' '.repeat(5000)),
      TOO_COMPLEX,
      redact({ reason: 'crash', winner: 0, moves: [], logs: [] }, []).detail,
      errorOf(() => replayRecord(game.game, { gameVersion: 0 })),
      errorOf(() => replayMoves(game.game, { settings, moves: ['i,0,0', 'i,10,0', 'd,5,5'] })),
    ]) {
      expectFrench(text);
    }
  });
});
