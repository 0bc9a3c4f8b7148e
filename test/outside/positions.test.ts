// Compares the games with positions from other engines. JOUTE_REFERENCE names their folder.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { perft } from '#core/game/perft.ts';
import { legalMovesOf, outcomeOf } from '#core/game/progress.ts';
import { makeRuleSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { afterMoves, newMatch } from '../support/rules.ts';

const read = (id) => JSON.parse(readFileSync(`${process.env.JOUTE_REFERENCE}/positions/${id}.json`, 'utf8'));
async function rulesOf(id, chosen) {
  const { game } = await loadGame(id);
  return game.rules(makeRuleSettings(game, chosen));
}
function expectCounts(rules, counts) {
  expect(counts.map((_, index) => perft(rules, rules.start, index + 1))).toEqual(counts);
}

test.each(['quoridor', 'dobutsu'])('every case of %s', async (id) => {
  const [rules, { cases }] = [await rulesOf(id), read(id)];
  expect(cases.length).toBeGreaterThan(0);
  for (const { moves, legal, winner = null, refused = [], fen } of cases) {
    const last = afterMoves(rules, 2000, moves);
    expect(outcomeOf(rules, last)?.winner ?? null).toBe(winner);
    expect(legalMovesOf(rules, last).sort()).toEqual(legal);
    for (const move of refused) expect(rules.play(last.position, move)).toContain('no path');
    // Engines order a hand differently, and some put a captured lion in it.
    const tidy = (text) => text.replace(/\[(.*)\]/, (_, hand) => [...hand.replace(/l/i, '')].sort().join(''));
    if (fen) expect(tidy(rules.board(last.position).fen())).toBe(tidy(fen));
  }
});

test.each(['quoridor', 'dobutsu', 'tictactoe'])('the move counts of %s', async (id) => {
  expectCounts(await rulesOf(id), read(id).perft);
});

test('the perfect line of dobutsu', async () => {
  const [rules, { moves, winner }] = [await rulesOf('dobutsu'), read('dobutsu').perfectLine];
  expect(outcomeOf(rules, afterMoves(rules, 200, moves))).toMatchObject({ winner });
});

test.each(read('chess').positions)('the move counts of chess: $name', async ({ fen, perft: counts }) => {
  expectCounts(await rulesOf('chess', { fen }), counts);
});

test('every board and rank of snakes', async () => {
  const { game } = await loadGame('snakes');
  const lines = readFileSync(`${process.env.JOUTE_REFERENCE}/positions/snakes.jsonl`, 'utf8')
    .trim()
    .split('\n');
  expect(lines).toHaveLength(24);
  for (const { size, start, turns, ranks } of lines.map((line) => JSON.parse(line))) {
    const chosen = { size, foodChance: 0, minFood: 0, position: JSON.stringify(start) };
    const { rules, sheet, enter } = newMatch(game, { seats: ranks.length, rules: chosen });
    for (const { moves, after } of turns) {
      const board = rules.board(enter(...moves.filter(Boolean)).progress.position, 0);
      expect({ food: board.food(), snakes: ranks.map((_, seat) => board.snake(seat)) }).toEqual(after);
    }
    expect(sheet.toRecord().ranks).toEqual(ranks);
  }
});
