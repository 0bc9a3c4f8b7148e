import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Command } from 'commander';
import pLimit from 'p-limit';
import { InputError } from '#core/errors.ts';
import { REQUESTED } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { t, translateText } from '../language.ts';
import { examples } from '../options.ts';
import { print, warn } from '../output.ts';
import { quotePath } from '../shell.ts';
import { GAME_FILE, makeFolder } from './files.ts';
import { pathInTournament, pathOfFriendly } from './match-files.ts';
import type { Origin } from './origin.ts';
import { readContents, writeRecord } from './records.ts';
import {
  ownContest,
  type Site,
  type SiteOptions,
  signIn,
  type Version,
  versionsOf,
  withSiteOptions,
} from './site.ts';

const REQUESTS_AT_ONCE = 4;

/** What is saved beside a match's record, so that `joute report` can tell whose it is. */
type Listed = Origin & { readonly rejudges?: number };

export function defineFetch(program: Command): void {
  withSiteOptions(program.command('fetch'))
    .description(t("download all your team's matches from the site, with your logs"))
    .argument('[dir]', t('the folder'), 'matches')
    .addHelpText('after', examples('joute fetch --token "http://192.168.1.20:3000/sign-in#4f9c…"'))
    .action((folder: string, options: SiteOptions, command: Command) =>
      fetchAll(signIn(options, command), folder, command),
    );
}

async function fetchAll(site: Site, folder: string, command: Command): Promise<void> {
  const { team, contest } = await ownContest(site);
  const versions = await versionsOf(site, contest.slug);
  const played = await playedMatches(site, contest.slug, versions);
  const wanted = [...played, ...(await otherFriendlies(site, contest.slug, versions))].map(
    ([path, match]): [string, Listed] => [
      join(folder, path),
      { ...match, contest: contest.slug, team: team.name, coach: contest.settings.coach },
    ],
  );
  const missing = wanted.filter(([path]) => !existsSync(path));
  await pLimit(REQUESTS_AT_ONCE).map(wanted, async ([path, match]) => {
    if (await isSaved(path, match)) return;
    await makeFolder(join(path, '..'));
    await writeRecord(path, { ...(await download(site, match)), ...match });
  });
  print(
    t('{folder} has {total, plural, one {# match} other {# matches}} of {team}. New this time: {count}.', {
      folder,
      total: wanted.length,
      team: team.name,
      count: missing.length,
    }),
  );
  if (missing.length > 0) print(t('To see one: joute replay {path}', { path: quotePath(missing[0][0]) }));

  if (existsSync(GAME_FILE))
    await (await import('./exercises/download.ts')).fetchExercises(site, contest, versions, command);

  const withMatches = new Set(
    [...played.values()].flatMap(({ sides = [] }) =>
      sides.flatMap(({ name, version }) => (name === team.name && version) || []),
    ),
  );
  const entry = versions.find(({ isEntry }) => isEntry)?.version ?? 0;
  // An organizer may have set a newer upload aside.
  const flag = withMatches.has(entry) && entry < Math.max(...withMatches) ? ` --upload ${entry}` : '';
  if (played.size > 0)
    print(t('To learn what to fix first: joute report {path}{flag}', { path: quotePath(folder), flag }));
}

/** A file is out of date after a rejudge, and damaged if its download was cut short. */
async function isSaved(path: string, match: Listed): Promise<boolean> {
  if (!existsSync(path)) return false;
  try {
    const [saved] = (await readContents(path)) as (Record<string, unknown> | null)[];
    return Object.entries(match).every(([name, value]) => isDeepStrictEqual(saved?.[name], value));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function download({ ask }: Site, { id, key }: Listed): Promise<MatchRecord> {
  return key === undefined
    ? ask('GET /matches/:id', { id: Number(id) })
    : (await ask('GET /friendlies/:key', { key })).record;
}

/** The matches that the reports are made of, by their paths. */
async function playedMatches(
  { ask }: Site,
  slug: string,
  versions: readonly Version[],
): Promise<Map<string, Listed>> {
  const listed = await pLimit(REQUESTS_AT_ONCE).map(versions, ({ id }) =>
    ask('GET /submissions/:id/matches', { id }),
  );
  const { tournaments } = await ask('GET /contests/:slug/tournaments', { slug });
  for (const { name } of tournaments.filter(({ sealed }) => sealed))
    warn(t('{stage} is sealed, so its matches are left out.', { stage: translateText(name) }));
  const kinds = new Map(tournaments.map(({ id, kind }) => [id, kind]));
  return new Map(
    listed
      .flatMap(({ matches }) => matches)
      .map((match) => {
        const { id, key, purpose, tournament = 0, sides } = match;
        const path =
          key === undefined
            ? pathInTournament({ id: tournament, kind: kinds.get(tournament) ?? purpose }, id, sides)
            : pathOfFriendly(purpose, key, sides);
        return [path, match];
      }),
  );
}

async function otherFriendlies(
  { ask }: Site,
  slug: string,
  versions: readonly Version[],
): Promise<Map<string, Listed>> {
  const found = new Map<string, Listed>();
  for (const key of versions.flatMap(({ warningReplays }) => warningReplays))
    if (key !== null) found.set(pathOfFriendly('check', key, []), { key, purpose: 'check' });
  for (const purpose of REQUESTED.filter((each) => each !== 'advice')) {
    const { friendlies } = await ask('GET /contests/:slug/friendlies', { slug, query: { purpose } });
    for (const { key, sides, status } of friendlies)
      if (status === 'finished') found.set(pathOfFriendly(purpose, key, sides), { key, purpose, sides });
  }
  return found;
}
