import { messageOf } from '#core/errors.ts';
import type { PlayableGame } from '#core/game/loaded-game.ts';
import { makeMatchSettings, RANGES } from '#core/match/settings.ts';
import type { Strategy } from './compile.ts';
import { Sandbox } from './sandbox.ts';

/** Gives a game of two seats, and a strategy that plays it. */
export type Trial = () => Promise<{ readonly game: PlayableGame; readonly strategy: Strategy }>;

/** Tests the sandbox by playing one move. Returns what went wrong, or `null` if this machine can judge. */
export async function findSandboxProblem(trial: Trial): Promise<string | null> {
  await using sandbox = new Sandbox({ jobs: 1 });
  try {
    const { game, strategy } = await trial();
    const contender = { name: 'trial', strategy };
    const settings = makeMatchSettings(game.game, { maxTurns: 1, moveMs: RANGES.moveMs.max });
    const { moves, detail } = await sandbox.play(game, [contender, contender], { settings, seed: 0 });
    return moves.length === 1 ? null : detail;
  } catch (error) {
    return messageOf(error);
  }
}
