import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import twenty48 from '#games/2048/game.ts';
import leduc from '#games/leduc/game.ts';
import snakes from '#games/snakes/game.ts';
import walle from '#games/walle/game.ts';
import { legalMovesOf } from '../game/progress.ts';
import { LIMITS } from '../limits.ts';
import { confirmRecord } from './confirm.ts';
import { makeOpenings } from './openings.ts';
import { withBudget } from './record.ts';
import { recordSchema } from './record-schema.ts';
import { findRecordProblem, replayRecord } from './replay.ts';
import { Scoresheet } from './scoresheet.ts';
import { secretOfDeal } from './secret.ts';
import { makeMatchSettings } from './settings.ts';

const RECEIPT = { budgetMs: 500, cpuMs: 512, elapsedMs: 520, peakMemoryMb: 60, worker: 'lab:1' };
const FAILURES = [
  { move: 'nonsense' },
  { fault: 'illegal-move', detail: 'not a string' },
  { fault: 'crash', detail: 'Oops' },
  { fault: 'timeout', detail: 'late', receipt: RECEIPT, cpuMs: 512 },
];
const replies = fc.array(fc.oneof({ arbitrary: fc.nat(), weight: 20 }, fc.constantFrom(...FAILURES)), {
  minLength: 40,
  maxLength: 40,
});

/** A whole match, as the referee writes it and as a machine sends it. The last seat has more time. */
function play(game, seed, chosen, log = 'odd \0 \ud800 text') {
  const settings = makeMatchSettings(game, { maxTurns: 8 });
  const opening =
    game === walle && seed % 2 ? makeOpenings(game, makeMatchSettings(game), 1, seed)[0].slice(0, 4) : [];
  const plan = { settings, seed, secret: secretOfDeal('secret', seed), opening };
  const seated = Array.from({ length: settings.seats }, (_, seat) => ({
    name: `Team ${seat}`,
    moveMs: seat === settings.seats - 1 ? 900 : 500,
  }));
  const sheet = new Scoresheet(
    game,
    seated.map(({ name }) => name),
    plan,
  );
  for (const each of chosen) {
    if (sheet.toMove === null) break;
    const legal = legalMovesOf(sheet.rules, sheet.progress);
    sheet.enter({
      cpuMs: 1.5,
      log,
      ...(typeof each === 'number' ? { move: legal[each % legal.length] } : each),
    });
  }
  const record = withBudget(sheet.toRecord(), settings.seats - 1, 900);
  const sent = recordSchema.parse(JSON.parse(JSON.stringify({ ...record, players: seated.map(() => '') })));
  return { record, sent, confirm: (claimed) => confirmRecord(game, seated, plan, claimed) };
}

describe.each([walle, snakes, leduc, twenty48])('$name', (game) => {
  test('an honest record is confirmed as it is, with the names of its players', () => {
    fc.assert(
      fc.property(fc.nat(1000), replies, (seed, chosen) => {
        const { record, sent, confirm } = play(game, seed, chosen);
        expect(confirm(sent)).toEqual(record);
      }),
      { numRuns: 30 },
    );
  });

  test('a record is refused if it is of another match, or says what its moves do not', () => {
    fc.assert(
      fc.property(fc.nat(1000), replies, (seed, chosen) => {
        const { sent, confirm } = play(game, seed, chosen);
        fc.pre(sent.moves.length > (sent.opening ?? 0) && sent.faults?.[0]?.decision !== 0);
        const { seats, cpuMs, logs, moves, settings } = sent;
        for (const change of [
          { seed: seed + 1 },
          { secret: secretOfDeal('other', seed) },
          { game: 'chess' },
          { gameVersion: sent.gameVersion + 1 },
          { settings: { ...settings, moveMs: 5000 } },
          { budgets: undefined },
          { opening: (sent.opening ?? 0) + 1 },
          { winner: sent.winner === 0 ? 1 : 0 },
          { reason: 'resigned' },
          { ranks: [9] },
          { passes: [] },
          { moves: [...moves, moves[0]] },
          { moves: moves.slice(0, -1) },
          { seats: seats.slice(0, -1), cpuMs: cpuMs.slice(0, -1), logs: logs.slice(0, -1) },
          { seats: seats.with(0, 7) },
          { cpuMs: cpuMs.with(0, 901) },
          { cpuMs: cpuMs.with(0, -1) },
          { logs: [] },
        ])
          expect(confirm({ ...sent, ...change }), JSON.stringify(change)).toBeNull();
      }),
      { numRuns: 10 },
    );
  });

  test('whatever is confirmed would pass `joute verify`', () => {
    fc.assert(
      fc.property(fc.nat(1000), replies, replies, fc.nat(), (seed, one, other, mix) => {
        const { sent, confirm } = play(game, seed, one);
        const fields = Object.entries(play(game, seed, other).sent).filter((_, index) => (mix >> index) & 1);
        const record = confirm({ ...sent, ...Object.fromEntries(fields) });
        expect(record && findRecordProblem(record, replayRecord(game, record))).toBeNull();
      }),
      { numRuns: 30 },
    );
  });
});

test('a record whose logs were cut short is confirmed', () => {
  const { record, sent, confirm } = play(walle, 0, Array(8).fill(0), 'x'.repeat(0.4 * LIMITS.matchLogLength));
  expect(record.logs).toContain('');
  expect(confirm(sent)).toEqual(record);
});
