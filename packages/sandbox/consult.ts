import type { Seat } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { sightOf } from '#core/game/progress.ts';
import { LIMITS } from '#core/limits.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { earlierSights, replayRecord } from '#core/match/replay.ts';
import { type Decision, type MatchPlan, planOfRecord } from '#core/match/scoresheet.ts';
import { deriveSeed } from '#core/random.ts';
import { sumOf } from '#core/sum.ts';
import type { Contender } from './player.ts';
import type { Sandbox } from './sandbox.ts';

export interface Consultation {
  readonly decision: Decision;
  /** How many of its earlier turns the strategy was not shown. */
  readonly forgotten: number;
}

/**
 * Asks a strategy for the next move of an unfinished match. No isolate is kept between two calls, so the
 * strategy is first shown its earlier turns, which rebuilds its top-level variables.
 */
export async function consult(
  sandbox: Sandbox,
  game: LoadedGame,
  contender: Contender,
  record: MatchRecord,
  seat: Seat,
  {
    recalls,
    settings,
    beforeDecision,
  }: { recalls: boolean } & Pick<MatchPlan, 'settings' | 'beforeDecision'>,
): Promise<Consultation> {
  const replay = replayRecord(game.game, record);
  const present = sightOf(replay.rules, replay.last, seat);
  const earlier = recalls ? earlierSights(replay, seat) : [];

  // If some turns are skipped, the match's seed would repeat the same random numbers, so a new one is derived.
  const recallMs = sumOf(record.cpuMs, (ms, decision) => (record.seats[decision] === seat ? ms : 0));
  const seedFor = (limit: number): number =>
    recalls && limit === earlier.length && recallMs < LIMITS.recallMs
      ? record.seed
      : deriveSeed(record.seed, record.moves.length);

  let limit = earlier.length;
  const attempt = (): Promise<Consultation | null> =>
    sandbox.withPlayers(
      game,
      { ...planOfRecord(record), settings, seed: seedFor(limit) },
      async (seatPlayer) => {
        const player = await seatPlayer(contender, seat);
        let shown = 0;
        for (let spentMs = 0; shown < limit && spentMs < LIMITS.recallMs; shown++) {
          await beforeDecision?.();
          const recalled = await player.decide(earlier[shown]);
          // A fault on an earlier turn may have ended the isolate, so start again and stop before that turn.
          if ('fault' in recalled) {
            limit = limit === earlier.length ? shown : 0;
            return null;
          }
          spentMs += recalled.cpuMs;
        }
        return { decision: await player.decide(present), forgotten: earlier.length - shown };
      },
    );
  for (;;) {
    const consultation = await attempt();
    if (consultation !== null) return consultation;
  }
}
