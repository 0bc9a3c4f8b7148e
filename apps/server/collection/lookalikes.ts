import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { TeamState } from '#api/organizing.ts';
import type { Flags, Lookalike } from '#api/submissions.ts';
import type { LoadedGame, StrategyFile } from '#core/game/loaded-game.ts';
import { extensionOf } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { remember } from '#core/remember.ts';
import { readEveryStarter } from '#games/starter.ts';
import { fingerprintApart } from '#sandbox/project/apart.ts';
import type { Fingerprint } from '#sandbox/project/fingerprint.ts';
import { projectOf } from '#sandbox/project/stored-form.ts';
import { readFingerprint } from '#store/sources.ts';
import { readSamples } from '../games/samples.ts';
import { type Library, projectOfSubmission } from '../submissions/projects.ts';
import { sha256Of } from '../submissions/submissions.ts';
import { ALIKE, likeness } from './likeness.ts';

const fingerprints = new LRUCache<string, Promise<Fingerprint>>({ max: 4 * LIMITS.teamsPerContest });

/** If a whole class hands in one file, each team is still flagged, and the report does not grow with its square. */
const RIVALS_LISTED = 10;

interface Original extends Pick<Lookalike, 'kind' | 'name'> {
  readonly fingerprint: Fingerprint;
}

/** Only entries are read, and their check has shown that they compile within the limits. */
export async function flagEntries(
  { db, games }: Library,
  game: LoadedGame,
  teams: readonly TeamState[],
  settings: ContestSettings,
): Promise<Flags> {
  const entries: (Original & { teamId: number })[] = [];
  for (const { id, name, entry, withdrawn } of teams) {
    if (entry === null || withdrawn) continue;
    const fingerprint = await remember(fingerprints, entry.sha256 + extensionOf(entry.fileName), () =>
      readFingerprint(db, entry.id, async () =>
        fingerprintApart(await projectOfSubmission({ db, games }, entry.id)),
      ),
    );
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
  const teamsWith = (isForbidden: (fingerprint: Fingerprint) => boolean): number[] =>
    entries.filter(({ fingerprint }) => isForbidden(fingerprint)).map(({ teamId }) => teamId);
  return {
    lookalikes: found,
    forbiddenSearch: teamsWith(({ importsSearch }) => importsSearch && !settings.search),
    forbiddenLanguage: teamsWith(
      ({ language, usesWebAssembly }) =>
        !settings.languages.includes(usesWebAssembly ? 'webassembly' : language),
    ),
  };
}

async function publishedStrategies(game: LoadedGame): Promise<Original[]> {
  const named = (kind: Original['kind'], file: StrategyFile, name = file.fileName): Promise<Original> =>
    remember(fingerprints, sha256Of(file.bytes) + extensionOf(file.fileName), async () =>
      fingerprintApart(await projectOf(file)),
    ).then((fingerprint) => ({ kind, name, fingerprint }));
  const [starters, samples] = await Promise.all([readEveryStarter(game, 'en'), readSamples()]);
  return Promise.all([
    ...starters.map((file) => named('starter', file)),
    ...[...game.house].map(([name, file]) => named('house', file, name)),
    ...samples.map((file) => named('sample', file)),
  ]);
}
