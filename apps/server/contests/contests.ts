import { z } from 'zod';
import type { ContestView } from '#core/api.ts';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { Contest } from '#store/database.ts';
import { refuse } from '../auth/caller.ts';
import { found, HttpError, notFound } from '../http/errors.ts';
import { nameSchema } from '../http/name.ts';
import type { Call } from '../http/route.ts';
import type { Platform } from '../platform.ts';
import { adoptVersion } from './game-version.ts';
import { timeZoneSchema } from './schedule.ts';
import { makeContestSettings, settingsSchema, viewSettings } from './settings.ts';

const SLUG = /^[a-z0-9][a-z0-9-]{0,39}$/;

export const newContestSchema = z.strictObject({
  slug: z.string().regex(SLUG, 'A slug is up to 40 lower-case letters, digits and hyphens.'),
  name: nameSchema,
  game: z.string(),
  settings: settingsSchema.optional(),
  sealed: z.boolean().optional(),
  timeZone: timeZoneSchema.optional(),
});

/** `null` if the slug is taken. */
export async function createContest(
  { db, games }: Platform,
  {
    slug,
    name,
    game: id,
    settings: chosen = {},
    sealed,
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
  }: z.infer<typeof newContestSchema>,
): Promise<Contest | null> {
  const game = games.get(id)?.game;
  if (game === undefined) {
    throw new InputError(`There is no game "${id}". The games are ${[...games.keys()].join(', ')}.`);
  }
  const settings = { ...makeContestSettings(game, chosen) };
  const [created] = await db.contest.createManyAndReturn({
    data: { slug, name, game: id, gameVersion: game.version, settings, sealed, timeZone },
    skipDuplicates: true,
  });
  return created ?? null;
}

/** Makes the first contest, and tells workers which rules this server runs. */
export async function openContests(platform: Platform): Promise<void> {
  const { db, games, logger } = platform;
  for (const { slug, game } of await db.contest.findMany({ where: { game: { notIn: [...games.keys()] } } })) {
    logger.warn(`The contest ${slug} needs the game ${game}. Give its folder with --game.`);
  }
  if ((await db.contest.count()) === 0) {
    await createContest(platform, {
      slug: 'walle',
      name: 'The Wall-e challenge',
      game: 'walle',
      settings: { openings: 'mixed' },
    });
  }
  for (const { game } of games.values()) {
    await db.$transaction((tx) => adoptVersion(tx, game));
  }
}

export async function contestIn({ db, params }: Call): Promise<Contest> {
  if (!SLUG.test(params.slug)) throw notFound('contest');
  return found(await db.contest.findUnique({ where: { slug: params.slug } }), 'contest');
}

/** The contest in the path, which must be the calling team's. */
export async function ownContest(call: Call): Promise<{ contest: Contest; teamId: number }> {
  const contest = await contestIn(call);
  const { team } = call.caller;
  if (team?.contestId !== contest.id) throw refuse(call.caller, 'Your team is in another contest.');
  return { contest, teamId: team.id };
}

/** A contest stays readable without its game, but nothing in it can be judged. */
export function gameOf({ games }: Platform, { game }: Contest): LoadedGame {
  const loaded = games.get(game);
  if (loaded !== undefined) return loaded;
  throw new HttpError(
    409,
    'game-missing',
    `The server was started without the game "${game}". Tell an organizer.`,
  );
}

export function viewContest(contest: Contest): ContestView {
  const { slug, name, game, registrationOpen, sealed, timeZone } = contest;
  const [deadline, friday, saturday] = [contest.deadline, contest.fridayAt, contest.saturdayAt].map(
    (time) => time?.toISOString() ?? null,
  );
  return {
    slug,
    name,
    game,
    settings: viewSettings(contest),
    registrationOpen,
    sealed,
    schedule: { timeZone, deadline, friday, saturday },
  };
}
