import { afterAll } from 'vitest';
import { makeMatchSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { bestSupervision } from '#sandbox/supervision/launch.ts';
import { runner } from './strategies.ts';

/** The watchdog is what macOS and Windows get, and it runs anywhere. */
export const SUPERVISIONS = [...new Set([bestSupervision(), 'watchdog'])];

export const fileOf = (source, fileName = 'IATeam01.ts') => ({ fileName, bytes: Buffer.from(source) });

export async function contender(source) {
  return typeof source === 'string'
    ? { name: 'IATeam01', strategy: await compileStrategy(fileOf(source)) }
    : source;
}

const walle = await loadGame('walle');
const opponent = await contender(runner());

/** A real sandbox for one test file. Its `play` takes sources or contenders. */
export function table(options = {}, game = walle) {
  const replays = [];
  const sandbox = new Sandbox({ jobs: 1, onReplay: (cause) => replays.push(cause), ...options });
  afterAll(() => sandbox.close());
  async function play(first, { second = opponent, seed = 1, ...chosen } = {}) {
    const contenders = await Promise.all([first, second].map(contender));
    return sandbox.play(game, contenders, { settings: makeMatchSettings(game.game, chosen), seed });
  }
  const house = async (name) => ({ name, strategy: await compileStrategy(game.house.get(name)) });
  return { game, sandbox, replays, play, house };
}
