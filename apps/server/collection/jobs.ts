// The limited program that unpacks hand-ins and sorts them by team.
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { serveOrganizers } from '../http/apart.ts';
import { readFolder, unpack } from './files.ts';
import { type PlannedRow, planCollection } from './plan.ts';

type Context = Parameters<typeof planCollection> extends [unknown, ...infer Rest] ? Rest : never;

export async function plan(
  files: readonly StrategyFile[] | 'folder',
  ...context: Context
): Promise<PlannedRow[]> {
  return planCollection(await (files === 'folder' ? readFolder() : unpack(files)), ...context);
}

serveOrganizers('collection', plan);
