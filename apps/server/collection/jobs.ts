// The limited program that unpacks hand-ins and sorts them by team.

import type { StrategyFile } from '#core/game/loaded-game.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { serveOrganizers } from '../http/apart.ts';
import { readFolder, unpack } from './files.ts';
import { type PlannedRow, planCollection } from './plan.ts';

type Context = Parameters<typeof planCollection> extends [unknown, ...infer Rest] ? Rest : never;

export async function plan(
  files: readonly StrategyFile[] | 'folder',
  ...[teams, uploads, choices, offered]: Context
): Promise<PlannedRow[]> {
  const { bytes } = boundsOf(offered.settings);
  const collected = await (files === 'folder' ? readFolder(bytes) : unpack(files, bytes));
  return planCollection(collected, teams, uploads, choices, offered);
}

serveOrganizers('collection', plan);
