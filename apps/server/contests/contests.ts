import { SLUG } from '#api/common.ts';
import type { ContestView, NewContest, PublicContest } from '#api/contests.ts';
import { WEEKEND } from '#api/weekend.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import type { Contest, Prisma, Transaction } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { found, httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { keepVersion } from './game-versions.ts';
import { makeContestSettings } from './settings.ts';
import { viewStage } from './stages.ts';
import { parseTime } from './time.ts';
import { isOpen, withoutGame } from './visibility.ts';

/** Selects the references that have an accepted file. */
export const PLAYING_REFERENCE = {
  isReference: true,
  withdrawnAt: null,
  submissions: { some: { status: 'accepted' } },
} as const;

/** What to read of a contest to show it. Its `teams` are only its references. */
export const WHOLE = {
  stages: { orderBy: { id: 'asc' } },
  announcements: { orderBy: { id: 'desc' } },
  teams: { where: PLAYING_REFERENCE, select: { name: true }, orderBy: { id: 'asc' } },
} as const;
export type WholeContest = Prisma.ContestGetPayload<{ include: typeof WHOLE }>;

/** Gives `null` if the slug is taken. */
export async function createContest(
  { db, games }: Platform,
  wanted: NewContest,
): Promise<WholeContest | null> {
  const { game: id, settings: chosen = {}, sealed = false } = wanted;
  if (id === undefined) throw httpError(400, 'invalid-request.no-game');
  const loaded = games.get(id);
  if (loaded === undefined)
    throw httpError(400, 'invalid-request.game', { game: id, games: [...games.keys()].join(', ') });
  const settings = makeContestSettings(loaded.game, chosen);
  if (settings.pointsByReference)
    throw httpError(400, 'invalid-request.reference', settings.pointsByReference[0]);
  return db.$transaction(async (tx) => {
    const contest = await insertContest(tx, loaded, settings, wanted);
    if (contest === null) return null;
    const data = WEEKEND.map((stage) => ({
      ...stage,
      contestId: contest.id,
      sealed: sealed && stage.weight > 0,
    }));
    return { ...contest, announcements: [], teams: [], stages: await tx.stage.createManyAndReturn({ data }) };
  });
}

/** Writes a contest that has no stage yet. Gives `null` if the slug is taken. */
export async function insertContest(
  tx: Transaction,
  loaded: LoadedGame,
  settings: ContestSettings,
  {
    slug,
    name,
    confirmsTeams,
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
    opening,
  }: NewContest,
): Promise<Contest | null> {
  const opensAt = opening ? parseTime(opening, timeZone) : null;
  if ((await tx.contest.count()) >= LIMITS.contests)
    throw httpError(409, 'server-full.contests', { count: LIMITS.contests });
  const { id: game, version: gameVersion } = loaded.game;
  const [contest] = await tx.contest.createManyAndReturn({
    data: { slug, name, game, gameVersion, settings: { ...settings }, timeZone, opensAt, confirmsTeams },
    skipDuplicates: true,
  });
  if (contest === undefined) return null;
  await keepVersion(tx, loaded);
  return contest;
}

export function contestIn({ db, params }: Call): Promise<Contest> {
  return contestCalled(db, params.slug);
}

export async function contestCalled(db: Transaction, slug: string): Promise<Contest> {
  return found(
    SLUG.test(slug) ? await db.contest.findUnique({ where: { slug } }) : null,
    'not-found.contest',
  );
}

export async function wholeContestIn(call: Call): Promise<WholeContest> {
  return readContest(call.db, (await contestIn(call)).id);
}

export async function readContest(tx: Transaction, id: number): Promise<WholeContest> {
  return found(await tx.contest.findUnique({ where: { id }, include: WHOLE }), 'not-found.contest');
}

/** The contest in the path, which must be the calling team's. */
export async function ownContest(call: Call): Promise<{ contest: Contest; teamId: number }> {
  const contest = await contestIn(call);
  const { team } = call.caller;
  if (team?.contestId !== contest.id) throw refuse(call.caller, 'forbidden.contest');
  return { contest, teamId: team.id };
}

/** A contest stays readable without its game, but nothing in it can be judged. */
export function gameOf({ games }: Platform, { game }: Contest): LoadedGame {
  const loaded = games.get(game);
  if (loaded === undefined) throw httpError(409, 'game-missing', { game });
  return loaded;
}

export function viewContest(contest: WholeContest): ContestView {
  const { slug, name, game, registrationOpen, timeZone, opensAt, deadline, stages, announcements, teams } =
    contest;
  return {
    slug,
    name,
    game,
    settings: settingsOf(contest),
    registrationOpen,
    confirmsTeams: contest.confirmsTeams,
    sealed: stages.some(({ sealed }) => sealed),
    stages: stages.map((stage) => viewStage(stage, stages)),
    references: teams.map((reference) => reference.name),
    announcements: announcements.map(({ id, text, at }) => ({ id, text, at: at.toISOString() })),
    schedule: {
      ...Object.fromEntries(stages.map(({ key, startsAt }) => [key, startsAt?.toISOString() ?? null])),
      timeZone,
      opening: opensAt?.toISOString() ?? null,
      deadline: deadline?.toISOString() ?? null,
    },
  };
}

export function viewContestFor(
  { isOrganizer }: { isOrganizer: boolean },
  contest: WholeContest,
): PublicContest {
  return isOrganizer || isOpen(contest) ? viewContest(contest) : withoutGame(viewContest(contest));
}
