import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import pLimit from 'p-limit';
import type { FriendlySummary } from '#api/matches.ts';
import { REQUESTED } from '#core/match/friendly.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { inputError, t, translateText } from '../language.ts';
import { examples } from '../options.ts';
import { print, warn } from '../output.ts';
import { makeFolder } from './files.ts';
import { writeRecord } from './records.ts';
import { Forbidden, type Site, type SiteOptions, signIn, withSiteOptions } from './site.ts';

const REQUESTS_AT_ONCE = 4;

/** Each match's reader, by the folder and the name of its file. */
type Wanted = Map<string, () => Promise<MatchRecord>>;

/** The site's names come from other teams, so they are never used in a path as they are. */
const asFileName = (...parts: unknown[]): string =>
  parts
    .map((part) =>
      String(part)
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .slice(0, 20),
    )
    .join('-');

export function defineFetch(program: Command): void {
  withSiteOptions(program.command('fetch'))
    .description(t("download all your team's matches from the site, with your logs"))
    .argument('[dir]', t('the folder'), 'matches')
    .addHelpText('after', examples('joute fetch --token "http://192.168.1.20:3000/sign-in#4f9c…"'))
    .action(async (folder: string, options: SiteOptions, command: Command) => {
      const site = signIn(options, command);
      const { team } = await site.ask('GET /session', {});
      if (team === null) throw inputError("That is the organizers' token. This command needs a team's.");
      const wanted = [...(await tournamentMatches(site, team)), ...(await friendlies(site, team))];
      const missing = wanted.filter(([path]) => !existsSync(join(folder, path)));
      await pLimit(REQUESTS_AT_ONCE).map(missing, async ([path, read]) => {
        await makeFolder(join(folder, path, '..'));
        await writeRecord(join(folder, path), await read());
      });
      print(
        t(
          '{folder} has {total, plural, one {# match} other {# matches}} of {team}. New this time: {count}.',
          { folder, total: wanted.length, team: team.name, count: missing.length },
        ),
      );
      if (missing.length > 0)
        print(t('To see one: joute replay "{path}"', { path: join(folder, missing[0][0]) }));
    });
}

/** A sealed tournament is passed over, as the site would do. */
function unlessHidden(error: unknown): undefined {
  if (!(error instanceof Forbidden)) throw error;
  warn(translateText(error.message));
}

async function tournamentMatches({ ask }: Site, team: { id: number; contest: string }): Promise<Wanted> {
  const wanted: Wanted = new Map();
  for (const { id, kind } of (await ask('GET /contests/:slug/tournaments', { slug: team.contest }))
    .tournaments) {
    let cursor: string | undefined;
    do {
      const page = await ask('GET /tournaments/:id/matches', { id, query: { team: team.id, cursor } }).catch(
        unlessHidden,
      );
      for (const match of page?.matches ?? []) {
        const name = asFileName(match.id, ...match.players);
        wanted.set(join(asFileName(kind, id), `${name}.json`), () =>
          ask('GET /matches/:id', { id: match.id }),
        );
      }
      cursor = page?.nextCursor ?? undefined;
    } while (cursor !== undefined);
  }
  return wanted;
}

async function friendlies(
  { ask }: Site,
  { id: teamId, contest: slug }: { id: number; contest: string },
): Promise<Wanted> {
  const listed: Pick<FriendlySummary, 'key' | 'purpose' | 'status' | 'sides'>[] = [];
  for (const { id, status, warningReplays } of (await ask('GET /contests/:slug/submissions', { slug }))
    .submissions) {
    if (status === 'accepted')
      listed.push(
        ...((await ask('GET /submissions/:id/practice', { id }).catch(unlessHidden))?.matches ?? []),
      );
    for (const key of warningReplays)
      if (key !== null) listed.push({ key, purpose: 'check', status: 'finished', sides: [] });
  }
  const contest = await ask('GET /contests/:slug', { slug });
  if (contest.game !== null && contest.settings.practice) {
    const query = { a: String(teamId) };
    listed.push(
      ...((await ask('GET /contests/:slug/ladder/matches', { slug, query }).catch(unlessHidden))?.matches ??
        []),
    );
  }
  for (const purpose of REQUESTED.filter((each) => each !== 'advice'))
    listed.push(...(await ask('GET /contests/:slug/friendlies', { slug, query: { purpose } })).friendlies);

  return new Map(
    listed
      .filter(({ status }) => status === 'finished')
      .map(({ key, purpose, sides }) => [
        join(
          asFileName(purpose),
          `${asFileName(...sides.flatMap(({ name, version }) => (version === undefined ? name : [name, `v${version}`])), key)}.json`,
        ),
        async () => (await ask('GET /friendlies/:key', { key })).record,
      ]),
  );
}
