import type { Seat } from '#core/game/game.ts';
import type { PlayableGame } from '#core/game/loaded-game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { type Player, referee } from '#core/match/referee.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { seedOfSeat } from '#core/match/secret.ts';
import { moveMsOf } from '#core/match/settings.ts';
import type { Strategy } from './compile.ts';
import { type MachineMemory, thisMachine } from './idle-limit.ts';
import { type Contender, type PlayerOptions, SandboxedPlayer } from './player.ts';
import { Pool } from './pool.ts';
import { type Child, ChildLost } from './supervision/child.ts';
import { bestSupervision, type Supervision } from './supervision/launch.ts';
import { doubtWall, whyNoWall } from './wall/wall.ts';

export interface SandboxOptions extends PlayerOptions {
  /** How many matches the caller will play at once. */
  readonly jobs: number;
  readonly supervision?: Supervision;
  readonly machine?: MachineMemory;
  /** Called with the cause when a match has to start again through no fault of its strategies. */
  readonly onReplay?: (cause: string) => void;
}

/** A Contender runs in the sandbox. A Player, such as a person at the keyboard, is used as it is. */
type Contenders = readonly (Contender | Player)[];

/** Puts a strategy in a seat, with a new isolate of its own. */
export type SeatPlayer = (contender: Contender, seat: Seat) => Promise<Player>;

const TRIES = 3;

/** Plays matches between untrusted strategies. It rejects only for a fault of the platform. */
export class Sandbox {
  readonly #pool: Pool;
  readonly #options: SandboxOptions;
  #hasSeated = false;

  constructor(options: SandboxOptions) {
    this.#pool = new Pool(
      options.supervision ?? bestSupervision(),
      options.jobs,
      options.machine ?? thisMachine(),
    );
    this.#options = options;
  }

  play(game: PlayableGame, contenders: Contenders, plan: MatchPlan): Promise<MatchRecord> {
    return this.withPlayers(game, plan, async (seatPlayer) => {
      const players = contenders.map((each, seat) => ('decide' in each ? each : seatPlayer(each, seat)));
      return referee(game.game, await Promise.all(players), plan);
    });
  }

  /** Runs `work`, then frees the players that it seated. If a child process is lost, `work` is run again. */
  async withPlayers<Result>(
    game: PlayableGame,
    plan: MatchPlan,
    work: (seatPlayer: SeatPlayer) => Promise<Result>,
  ): Promise<Result> {
    for (let tries = 1; ; tries++) {
      const wasWalled = whyNoWall() === null;
      try {
        return await this.#withPlayersOnce(game, plan, work);
      } catch (error) {
        if (!(error instanceof ChildLost) || tries === TRIES || this.#pool.isClosed) throw error;
        const fault = wasWalled && !this.#hasSeated ? await doubtWall() : null;
        this.#options.onReplay?.(fault ?? error.message);
      }
    }
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  [Symbol.asyncDispose] = this.close;

  async #withPlayersOnce<Result>(
    game: PlayableGame,
    plan: MatchPlan,
    work: (seatPlayer: SeatPlayer) => Promise<Result>,
  ): Promise<Result> {
    const { maxTurns, rules, seats } = plan.settings;
    const taken: { child: Child; strategy: Strategy }[] = [];
    const seatings: Promise<Player>[] = [];
    const open: SeatPlayer = async (contender, seat) => {
      const child = await this.#pool.take(game, contender.strategy);
      taken.push({ child, strategy: contender.strategy });
      const moveMs = moveMsOf(plan.settings, contender.strategy.language);
      const settings = { moveMs: Math.min(moveMs, contender.shownMoveMs ?? moveMs), maxTurns, rules, seats };
      await child.ask({ do: 'open', seating: { settings, seat, seed: seedOfSeat(game.game, plan, seat) } });
      this.#hasSeated = true;
      return new SandboxedPlayer(contender, child, moveMs, this.#options);
    };
    try {
      return await work((contender, seat) => {
        const seating = open(contender, seat);
        seatings.push(seating);
        return seating;
      });
    } finally {
      await Promise.allSettled(seatings);
      await Promise.all(taken.map(({ child, strategy }) => this.#pool.giveBack(child, game, strategy)));
    }
  }
}
