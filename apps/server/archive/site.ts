// The part of an archive that opens in a browser. It holds only what the public may see, so it can be published.

import { readFile } from 'node:fs/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  SITE_DATA,
  SITE_PATHS,
  type SiteContest,
  type SiteMatch,
  type SiteRecords,
} from '#api/archive-site.ts';
import { lookUp } from '#core/ids.ts';
import { redact } from '#core/match/record.ts';
import { builtPath } from '#core/own-file.ts';
import { gamePhrases } from '#games/french.ts';
import type { GameCode } from '../contests/game-versions.ts';
import { browserModule } from '../games/browser.ts';
import type { Platform } from '../http/platform.ts';
import type { Moment } from './manifest.ts';
import { countedResults } from './results.ts';
import type { ZipFile } from './zip.ts';

/** Parsing a string keeps a key such as `__proto__` plain data, and is faster than a literal. */
const literal = (value: unknown): string => `JSON.parse(${JSON.stringify(JSON.stringify(value))})`;
const assignment = (path: string): string => `(globalThis.${SITE_DATA} ??= {})[${JSON.stringify(path)}] = `;

function script(path: string, value: unknown): ZipFile {
  return { path, content: [`${assignment(path)}${literal(value)};\n`] };
}

/** A list that may have a million items. Its parts are kept compressed until their turn comes. */
function* listScript(path: string, parts: readonly Uint8Array[]): Generator<string | Uint8Array> {
  yield `${assignment(path)}[\n`;
  for (const part of parts) yield inflateRawSync(part);
  yield '].flat();\n';
}

export async function* siteFiles(
  { db, games }: Platform,
  { manifest, contest, tournaments, totals }: Moment,
  versions: ReadonlyMap<number, GameCode>,
): AsyncGenerator<ZipFile> {
  yield { path: SITE_PATHS.page, content: [await readFile(builtPath('archive/index.html'))] };
  const game = games.get(contest.game);
  const code: SiteContest['code'] = {};
  for (const [version, each] of versions)
    code[version] = {
      game: await browserModule(each.script),
      picture: await browserModule(each.pictureScript),
    };
  yield script(SITE_PATHS.contest, {
    // An announcement may name a student.
    contest: { ...contest, announcements: [] },
    tournaments: tournaments.toReversed(),
    totals,
    code,
    phrases: await gamePhrases(game ? [game] : []),
  } satisfies SiteContest);

  const names = new Map([...manifest.teams, ...manifest.references].map(({ id, name }) => [id, name]));
  for (const tournament of manifest.tournaments) {
    const nameOf = new Map(tournament.entries.map(({ id, teamId }) => [id, lookUp(names, teamId)]));
    for (const { id, name } of tournament.house) nameOf.set(id, name);
    const teamOf = new Map(tournament.entries.map(({ id, teamId }) => [id, teamId]));
    const parts: Uint8Array[] = [];
    let page = 0;
    for await (const results of countedResults(db, tournament)) {
      const records: SiteRecords = {};
      const matches: SiteMatch[] = [];
      for (const { match: id, entries, record } of results) {
        const players = entries.map((entry) => lookUp(nameOf, entry));
        records[id] = { ...redact(record, []), players };
        const { winner, reason, ranks, scores } = record;
        const teamIds = entries.map((entry) => teamOf.get(entry) ?? 0);
        matches.push({ id, players, teamIds, winner, reason, ranks, scores, page });
      }
      // A copy, since zlib's own buffer is a slice of a much larger one.
      parts.push(new Uint8Array(deflateRawSync(`${literal(matches)},\n`)));
      yield script(SITE_PATHS.records(tournament.id, page++), records);
    }
    const path = SITE_PATHS.matches(tournament.id);
    yield { path, content: listScript(path, parts) };
  }
}
