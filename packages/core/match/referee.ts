import type { Game } from '../game/game.ts';
import type { Progress } from '../game/progress.ts';
import type { Fault, MatchRecord, Receipt } from './record.ts';
import { Scoresheet } from './scoresheet.ts';
import type { MatchSettings } from './settings.ts';

export interface Failure {
  readonly fault: Fault;
  readonly detail: string;
  readonly receipt?: Receipt;
}

export type Decision = { readonly cpuMs: number; readonly log: string } & (
  | { readonly move: string }
  | Failure
);

/** One strategy in one seat. Its own fault is a value; the platform's fault is a rejection. */
export interface Player {
  readonly name: string;
  decide(progress: Progress): Promise<Decision>;
}

export interface MatchPlan {
  readonly settings: MatchSettings;
  readonly seed: number;
  /** Legal moves played before the strategies take over. */
  readonly opening?: readonly string[];
  readonly onIllegal?: 'lose' | 'pass';
  /** Leaves the match unfinished once its decisions have used this much CPU time in all. */
  readonly stopsAfterMs?: number;
  /** May pause the match, or abandon it by rejecting. */
  readonly beforeDecision?: () => Promise<void> | undefined;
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
