// Strategies with a planted weakness, on a real server: a report must name that first.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveOnAnyDatabase } from '../support/joute.ts';

/** A tic-tac-toe solver. `flaw` may change `moves`, which has the best first. */
const solver = (flaw = '') => `const values = new Map<string, number>();
function value(state: any): number {
  const outcome = state.outcome();
  if (outcome) return outcome.winner === null ? 0 : -1;
  const key = String(state.board);
  if (!values.has(key)) values.set(key, Math.max(...state.legalMoves().map((move: string) => -value(state.play(move)))));
  return values.get(key)!;
}
let firstSeen: number | undefined;
export function decidePlay(state: any): string {
  firstSeen ??= state.history.length;
  const wins = (move: string) => Number(state.play(move).outcome()?.winner === state.idInParty);
  const moves = state.legalMoves().sort(() => Math.random() - 0.5);
  // Every first move draws, and is the dearest to solve.
  if (moves.length < 9) moves.sort((a: string, b: string) => value(state.play(a)) - value(state.play(b)) || wins(b) - wins(a));
  ${flaw}
  return moves[0];
}`;

let site;
beforeAll(async () => {
  site = await serveOnAnyDatabase();
});
afterAll(() => site.stop());

const reportOf = ({ submission }) => site.until(`/submissions/${submission}/report`, { status: 'ready' });

describe('after a tournament of tic-tac-toe', () => {
  let teams;
  beforeAll(async () => {
    const entries = {
      Sound: solver(),
      // The upload check would refuse it, but for a turn cap that only the tournament has.
      Seat: solver(
        "if (state.idInParty === 1 && state.turnsLeft + state.history.length === 10) throw new Error('none of ' + moves);",
      ),
      Openings: solver('if (firstSeen > 1) moves.reverse();'),
      Equal: solver(),
    };
    const contest = await site.contest(entries, { openings: 'mixed', matchesPerPairing: 8 }, 'tictactoe');
    ({ teams } = contest);
    for (const { submission } of Object.values(teams)) await site.verdict(submission);
    await site.patch(`/contests/${contest.slug}/stages/friday`, { settings: { maxTurns: 10 } });
    await site.finished(await contest.start());
  });

  test('a sound strategy is told of no pattern and no mistake', async () => {
    expect(await reportOf(teams.Sound)).toMatchObject({
      matches: 24,
      findings: [],
      faults: [],
      mistakes: [],
    });
  });

  test('a crash in seat 1 is the only finding, with its line', async () => {
    const { findings, faults, bySeat } = await reportOf(teams.Seat);
    expect(findings.map(({ text }) => text)).toEqual([
      expect.stringContaining('crashed at line 16 of IATeam01.ts only as player 1: in 12 of its 12 matches'),
    ]);
    expect(faults).toMatchObject([{ reason: 'crash', count: 12 }]);
    expect(bySeat[1]).toEqual({ matches: 12, losses: 12 });
  });

  test('bad play from openings is named first', async () => {
    const [{ kind, replay }] = (await reportOf(teams.Openings)).findings;
    expect(kind).toBe('openings');
    expect((await site.get(`/matches/${replay.from.match}`)).opening).toBe(2);
  });
});

test('a missed win in one move is named first from practice alone, and its replay opens on that move', async () => {
  const Blind = solver('moves.sort((a: string, b: string) => wins(a) - wins(b));');
  const { teams } = await site.contest({ Blind }, { practice: true, openings: 'mixed' }, 'tictactoe');
  const { findings, mistakes } = await reportOf(teams.Blind);
  const [{ text, mistake, replay }] = findings;
  expect(text).toContain('You missed a win in one move');
  const { record } = await site.get(`/friendlies/${replay.from.friendly}`);
  expect(record.moves[replay.turn - 1]).toBe(mistakes[mistake].played);
});

test("Wall-e's starter is told first of its walls, from its practice matches alone", async () => {
  const starter = readFileSync('packages/games/walle/starter.ts', 'utf8');
  const { teams } = await site.contest({ Starter: starter }, { practice: true, openings: 'mixed' });
  const { matches, findings } = await reportOf(teams.Starter);
  expect(matches).toBe(12);
  expect(findings[0].text).toMatch(/^In (\d+) of \1 losses, you left about (9|10) walls unused/);
});
