import type { LoadedGame, StrategyFile } from '#core/game/loaded-game.ts';
import { remember } from '#core/remember.ts';
import { compileStrategy, type Strategy } from './compile.ts';

const compiled = new WeakMap<StrategyFile, Promise<Strategy>>();

/** Compiles each house strategy once, because the sandbox reuses a process only for the same Strategy object. */
export function houseStrategy({ game, house }: LoadedGame, name: string): Promise<Strategy> {
  const file = house.get(name);
  if (file === undefined) throw new Error(`${game.name} has no house strategy ${name}`);
  return remember(compiled, file, () => compileStrategy(file));
}
