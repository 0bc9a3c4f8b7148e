import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import snakes from '#games/snakes/game.ts';
import { newMatch } from '../../../test/support/rules.ts';
import { legalMovesOf } from '../game/progress.ts';
import { isOut, openingOf, playsBefore } from './branch.ts';
import { recordSchema } from './record-schema.ts';
import { findRecordProblem, replayRecord } from './replay.ts';
import { planOfRecord, Scoresheet } from './scoresheet.ts';

function branchOf(record, turn) {
  const opening = openingOf(playsBefore(replayRecord(snakes, record), turn));
  return new Scoresheet(snakes, record.players, { ...planOfRecord(record), ...opening });
}

test('a branch starts from the position of any turn, whatever faults came before, and then resumes and verifies', () => {
  const replies = fc.array(fc.option(fc.nat(3), { freq: 5 }), { minLength: 48, maxLength: 48 });
  fc.assert(
    fc.property(fc.nat(), replies, fc.nat(), (deal, picks, chosen) => {
      const { sheet, enter, legalMoves } = newMatch(snakes, { seats: 8, maxTurns: 6 }, deal);
      for (const pick of picks) if (sheet.toMove !== null) enter(pick === null ? null : legalMoves()[pick]);
      const { steps, turns } = replayRecord(snakes, sheet.toRecord());
      const turn = chosen % turns.length;

      let branch = branchOf(sheet.toRecord(), turn);
      expect(branch.progress.position).toEqual(steps[turn].position);
      expect(JSON.stringify(branch.toRecord())).not.toContain('Oops');
      while (branch.toMove !== null) {
        branch.enter({ move: legalMovesOf(branch.rules, branch.progress)[0], cpuMs: 0, log: '' });
        branch = Scoresheet.resume(snakes, branch.toRecord());
      }
      const record = recordSchema.parse(branch.toRecord());
      expect(findRecordProblem(record, replayRecord(snakes, record))).toBeNull();
      expect(branchOf(record, turn).progress.position).toEqual(steps[turn].position);
    }),
    { numRuns: 40 },
  );
});

test('a turn that stops halfway is left out, and a seat is out from its fault on', () => {
  const { enter } = newMatch(snakes, { seats: 3 });
  const replay = replayRecord(snakes, enter('up', null, 'up', 'left').toRecord());
  expect(playsBefore(replay, 2)).toHaveLength(3);
  expect([0, 1].map((turn) => [0, 1, 2].filter((seat) => isOut(replay, turn, seat)))).toEqual([[], [1]]);
});
