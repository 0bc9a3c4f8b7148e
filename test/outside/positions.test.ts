// Compares the games with positions from other engines. JOUTE_REFERENCE names their folder.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeMatchSettings } from '#core/settings.ts';
import walle from '#games/walle/game.ts';

const read = (name) =>
  JSON.parse(readFileSync(`${process.env.JOUTE_REFERENCE}/positions/${name}.json`, 'utf8'));

test('quoridor', () => {
  const rules = walle.rules(
    makeMatchSettings(walle, { rules: { rows: 9, wallLength: 2, placement: false } }).rules,
  );
  const { cases } = read('quoridor');
  expect(cases.length).toBeGreaterThan(0);
  for (const { moves, legal, winner = null, refused = [] } of cases) {
    const position = moves.reduce((before, move) => rules.play(before, move), rules.start);
    expect(rules.outcome(position)?.winner ?? null).toBe(winner);
    expect(winner === null ? rules.legalMoves(position).sort() : []).toEqual(legal);
    for (const move of refused) expect(rules.play(position, move)).toContain('no path');
  }
});
