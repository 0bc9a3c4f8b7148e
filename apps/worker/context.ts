import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import type { Database } from '#store/database.ts';
import type { Claim } from '#store/tasks.ts';

/** What a worker has in hand while it does one task. */
export interface TaskContext extends Pick<MatchPlan, 'beforeDecision'> {
  readonly db: Database;
  readonly games: ReadonlyMap<string, LoadedGame>;
  readonly sandbox: Sandbox;
  readonly game: LoadedGame;
  readonly claim: Claim;
}
