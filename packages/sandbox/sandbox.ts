import type { LoadedGame } from '#core/loaded-game.ts';
import type { MatchRecord } from '#core/record.ts';
import { type MatchPlan, type Player, referee } from '#core/referee.ts';
import type { Strategy } from './compile/compile.ts';
import { type Contender, SandboxedPlayer } from './player.ts';
import { Pool } from './pool.ts';
import { type Child, ChildLost } from './supervision/child.ts';
import { bestSupervision, type Supervision } from './supervision/launch.ts';

export interface SandboxOptions {
  /** How many matches the caller will play at once. */
  readonly jobs: number;
  readonly supervision?: Supervision;
  /** Told why, when a match is started again through no fault of its strategies. */
  readonly onReplay?: (cause: string) => void;
}

/** A Player takes its seat as it is, outside the sandbox. */
type Contenders = readonly [Contender | Player, Contender | Player];

const SEATS = [0, 1] as const;
const TRIES = 3;

/** Plays matches between untrusted strategies. It rejects only for a fault of the platform. */
export class Sandbox {
  readonly #pool: Pool;
  readonly #onReplay: SandboxOptions['onReplay'];

  constructor({ jobs, supervision = bestSupervision(), onReplay }: SandboxOptions) {
    this.#pool = new Pool(supervision, 2 * jobs + 2);
    this.#onReplay = onReplay;
  }

  async play(game: LoadedGame, contenders: Contenders, plan: MatchPlan): Promise<MatchRecord> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#playOnce(game, contenders, plan);
      } catch (error) {
        if (!(error instanceof ChildLost) || tries === TRIES || this.#pool.isClosed) throw error;
        this.#onReplay?.(error.message);
      }
    }
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  async #playOnce(game: LoadedGame, contenders: Contenders, plan: MatchPlan): Promise<MatchRecord> {
    const { settings, seed } = plan;
    const taken: { child: Child; strategy: Strategy }[] = [];
    const seatings = SEATS.map(async (seat) => {
      const contender = contenders[seat];
      if ('decide' in contender) return contender;
      const child = await this.#pool.take(game, contender.strategy);
      taken.push({ child, strategy: contender.strategy });
      await child.ask({ do: 'open', seating: { settings, seat, seed } });
      return new SandboxedPlayer(contender, child, settings.moveMs);
    });
    try {
      const [first, second] = await Promise.all(seatings);
      return await referee(game.game, [first, second], plan);
    } finally {
      await Promise.allSettled(seatings);
      await Promise.all(taken.map(({ child, strategy }) => this.#pool.giveBack(child, game, strategy)));
    }
  }
}
