import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { TeamState } from '#api/organizing.ts';
import type { Flags, Lookalike } from '#api/submissions.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import type { Database } from '#store/database.ts';
import { readSubmission } from '#store/sources.ts';
import { readSamples } from '../games/samples.ts';
import { sha256Of } from '../submissions/submissions.ts';
import { ALIKE, type Fingerprint, fingerprintOf, likeness } from './fingerprint.ts';

const fingerprints = new LRUCache<string, Fingerprint, () => Promise<Uint8Array>>({
  max: 4 * LIMITS.teamsPerContest,
  ignoreFetchAbort: true,
  fetchMethod: async (_sha256, _stale, { context: read }) => fingerprintOf(await read()),
});

/** If a whole class hands in one file, each team is still flagged, and the report does not grow with its square. */
const RIVALS_LISTED = 10;

interface Original extends Pick<Lookalike, 'kind' | 'name'> {
  readonly fingerprint: Fingerprint;
}

/** Only entries are read, and their check has shown that they compile within the limits. */
export async function flagEntries(
  db: Database,
  game: LoadedGame,
  teams: readonly TeamState[],
  { search }: ContestSettings,
): Promise<Flags> {
  const entries: (Original & { teamId: number })[] = [];
  for (const { id, name, entry, withdrawn } of teams) {
    if (entry === null || withdrawn) continue;
    const fingerprint = await fingerprints.forceFetch(entry.sha256, {
      context: async () => (await readSubmission(db, entry.id)).bytes,
    });
    entries.push({ teamId: id, kind: 'team', name, fingerprint });
  }

  const published = await publishedStrategies(game);
  const found: Lookalike[] = [];
  for (const { teamId, fingerprint: own } of entries) {
    const alike = (originals: readonly Original[]): Lookalike[] =>
      originals
        .map(({ kind, name, fingerprint }) => ({ teamId, kind, name, likeness: likeness(own, fingerprint) }))
        .filter((each) => each.likeness >= ALIKE)
        .sort((a, b) => b.likeness - a.likeness);
    const origin = alike(published).slice(0, 1);
    // Teams that only share the starter file have not copied each other.
    const rivals = alike(entries.filter((other) => other.teamId !== teamId)).filter(
      (each) => each.likeness > (origin[0]?.likeness ?? 0),
    );
    found.push(...origin, ...rivals.slice(0, RIVALS_LISTED));
    await setImmediate();
  }
  const searchers = search ? [] : entries.filter(({ fingerprint }) => fingerprint.importsSearch);
  return { lookalikes: found, forbiddenSearch: searchers.map(({ teamId }) => teamId) };
}

async function publishedStrategies({ folder, house }: LoadedGame): Promise<Original[]> {
  const files = [
    { kind: 'starter' as const, name: 'starter.ts', bytes: await readFile(join(folder, 'starter.ts')) },
    ...[...house].map(([name, { bytes }]) => ({ kind: 'house' as const, name, bytes })),
    ...(await readSamples()).map(({ fileName, bytes }) => ({
      kind: 'sample' as const,
      name: fileName,
      bytes,
    })),
  ];
  return Promise.all(
    files.map(async ({ bytes, ...file }) => ({
      ...file,
      fingerprint: await fingerprints.forceFetch(sha256Of(bytes), { context: async () => bytes }),
    })),
  );
}
