import { messageOf } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { makeMatchSettings, RANGES } from '#core/match/settings.ts';
import { houseStrategy } from './house.ts';
import { Sandbox } from './sandbox.ts';

/** Tests the sandbox by playing one move. Returns what went wrong, or `null` if this machine can judge. */
export async function findSandboxProblem(game: LoadedGame): Promise<string | null> {
  await using sandbox = new Sandbox({ jobs: 1 });
  try {
    const contender = { name: 'random', strategy: await houseStrategy(game, 'random') };
    const settings = makeMatchSettings(game.game, { maxTurns: 1, moveMs: RANGES.moveMs.max });
    const { moves, detail } = await sandbox.play(game, [contender, contender], { settings, seed: 0 });
    return moves.length === 1 ? null : detail;
  } catch (error) {
    return messageOf(error);
  }
}
