import type { Game } from '../game/game.ts';
import type { Progress } from '../game/progress.ts';
import type { MatchRecord } from './record.ts';
import type { Decision, MatchPlan } from './scoresheet.ts';
import { Scoresheet } from './scoresheet.ts';

/** One strategy in one seat. `decide` returns the strategy's faults, and rejects only if the platform fails. */
export interface Player {
  readonly name: string;
  decide(progress: Progress): Promise<Decision>;
}

/** Plays one match. */
export async function referee(
  game: Game,
  players: readonly [Player, Player],
  plan: MatchPlan,
): Promise<MatchRecord> {
  const sheet = new Scoresheet(game, [players[0].name, players[1].name], plan);
  let leftMs = plan.stopsAfterMs ?? Infinity;
  for (let seat = sheet.toMove; seat !== null && leftMs > 0; seat = sheet.toMove) {
    const pause = plan.beforeDecision?.();
    if (pause !== undefined) await pause;
    const decision = await players[seat].decide(sheet.progress);
    leftMs -= decision.cpuMs;
    sheet.enter(decision);
  }
  return sheet.toRecord();
}
