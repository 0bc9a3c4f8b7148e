import { createHash } from 'node:crypto';
import type { AssignmentView } from '#api/machines.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { confirmRecord, type Seated } from '#core/match/confirm.ts';
import type { MatchRecord } from '#core/match/record.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { moveMsOf } from '#core/match/settings.ts';
import { sumOf } from '#core/sum.ts';
import { explainError } from '#games/evaluate.ts';
import { readPublished } from '#games/starter.ts';
import type { Strategy } from '#sandbox/compile.ts';
import { houseStrategy } from '#sandbox/house.ts';
import { uploadedStrategy } from '#sandbox/uploads.ts';
import type { Database } from '#store/database.ts';
import { storedUpload } from '#store/sources.ts';
import { type Claim, type ClaimedMatch, planOfClaim } from '#store/tasks.ts';
import { makeToken } from '#store/tokens.ts';
import { replaying } from './replaying.ts';

/** A machine that answers, and yet takes this many times a match's longest thinking, will never finish it. */
const PATIENCE = 5;
/** It may first have to fetch the strategies, and to prepare Python. */
const SETUP_MS = 300_000;

/**
 * `lost` is a machine that fell silent, or whose process died. `returned` says nothing about the match: its machine
 * left or was shut out, or the server is stopping.
 */
export type Ending =
  | { readonly record: MatchRecord; readonly judgedMs: number; readonly setupMs: number }
  | { readonly failure: string }
  | 'lost'
  | 'returned';

interface Seat extends Seated {
  readonly strategy: Strategy;
}

/** A machine is told which scripts it has seen before, and nothing of whose they are. */
const keys = new WeakMap<object, string>();

function keyOf(object: object, identity: () => string): string {
  const key = keys.get(object) ?? createHash('sha256').update(identity()).digest('hex');
  keys.set(object, key);
  return key;
}

/** One match in the hands of a joined machine. Its key opens that match's rules and strategies, until it ends. */
export class Assignment {
  readonly key = makeToken(16);
  readonly game: LoadedGame;
  readonly seats: readonly Seat[];
  readonly view: AssignmentView;
  /** Its machine has said that it holds it. */
  isTaken = false;
  readonly #plan: MatchPlan;
  readonly #givenAt = performance.now();
  readonly #ending = Promise.withResolvers<Ending>();
  readonly ended = this.#ending.promise;
  /** Only the first ending counts. */
  readonly end = this.#ending.resolve;

  constructor(game: LoadedGame, seats: readonly (Seat & { key: string })[], plan: MatchPlan) {
    this.game = game;
    this.seats = seats;
    this.#plan = plan;
    const rules = keyOf(game, () => game.script);
    this.view = { key: this.key, rules, seats: seats.map(({ key }) => key), plan };
  }

  /** The server compiles the strategies, so that a machine gets only the code that plays. */
  static async prepare(
    db: Database,
    games: ReadonlyMap<string, LoadedGame>,
    game: LoadedGame,
    claim: Claim<ClaimedMatch>,
  ): Promise<Assignment> {
    const seats = claim.subject.seats.map(async ({ team, submission, house }) => {
      const upload = submission && storedUpload(db, submission);
      const strategy = await (upload === null
        ? houseStrategy(game, String(house))
        : uploadedStrategy(upload, claim.settings, () => readPublished(games.values())));
      return {
        name: String(team),
        moveMs: moveMsOf(claim.settings, strategy.language),
        strategy,
        key: keyOf(strategy, () => upload?.key ?? `${house} ${strategy.code}`),
      };
    });
    return new Assignment(game, await Promise.all(seats), planOfClaim(claim));
  }

  get isOverdue(): boolean {
    const turnMs = sumOf(this.seats, ({ moveMs }) => moveMs);
    return performance.now() - this.#givenAt > SETUP_MS + PATIENCE * turnMs * this.#plan.settings.maxTurns;
  }

  /** Gives the ending that a machine's record makes, or `null` if that is not a record of this match. */
  async confirm(claimed: MatchRecord, setupMs: number): Promise<Ending | null> {
    const judgedMs = performance.now() - this.#givenAt;
    return replaying(claimed.seats.length, () =>
      confirmRecord(this.game.game, this.seats, this.#plan, claimed),
    ).then(
      (record) => record && { record, judgedMs, setupMs: Math.min(setupMs, judgedMs) },
      (error) => ({ failure: explainError(error) }),
    );
  }
}
