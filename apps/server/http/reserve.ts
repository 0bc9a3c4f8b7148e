// Anyone can sign up and fill a disk, with uploads or with what strategies print in practice.
// So its last room is kept for what the grades need: the confirmed teams' uploads, and the tournaments.
import type { Team } from '#store/database.ts';
import { freeBytes, MB } from '#store/embedded/storage.ts';
import { httpError } from './errors.ts';
import type { Platform } from './platform.ts';

const RESERVE_BYTES = 256 * MB;

export function isOnReserve({ config: { dataFolder } }: Pick<Platform, 'config'>): boolean {
  return dataFolder !== undefined && freeBytes(dataFolder) < RESERVE_BYTES;
}

export async function requireRoomOnDisk(
  platform: Platform,
  { contestId, confirmed }: Team,
  wanted: 'uploads' | 'requests',
): Promise<void> {
  if (!isOnReserve(platform)) return;
  const { confirmsTeams } = await platform.db.contest.findUniqueOrThrow({ where: { id: contestId } });
  if (wanted === 'requests' || (confirmsTeams && !confirmed)) throw httpError(507, 'disk-full.reserved');
}
