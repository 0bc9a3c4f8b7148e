import type { Game } from '../game/game.ts';
import { type Sight, sightOf } from '../game/progress.ts';
import { type MatchRecord, withBudget } from './record.ts';
import { type Decision, type MatchPlan, Scoresheet } from './scoresheet.ts';

/** One strategy in one seat. `decide` returns the strategy's faults, and rejects only if the platform fails. */
export interface Player {
  readonly name: string;
  /** Its time for a decision, if that may differ from the match's. */
  readonly moveMs?: number;
  decide(sight: Sight): Promise<Decision>;
}

/** Plays one match. */
export async function referee(game: Game, players: readonly Player[], plan: MatchPlan): Promise<MatchRecord> {
  const sheet = new Scoresheet(
    game,
    players.map(({ name }) => name),
    plan,
  );
  let leftMs = plan.stopsAfterMs ?? Infinity;
  for (let seat = sheet.toMove; seat !== null && leftMs > 0; seat = sheet.toMove) {
    const pause = plan.beforeDecision?.();
    if (pause !== undefined) await pause;
    const decision = await players[seat].decide(sightOf(sheet.rules, sheet.progress, seat));
    leftMs -= decision.cpuMs;
    sheet.enter(decision, seat);
  }
  return players.reduce((record, { moveMs }, seat) => withBudget(record, seat, moveMs), sheet.toRecord());
}
