import type { ContestView, NewContest } from '#api/contests.ts';
import { SLUG } from '#api/contests.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { FIRST_STAGES } from '#core/ranking/stages.ts';
import type { Contest, Stage, Transaction } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import { refuse } from '../http/caller.ts';
import { found, httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { makeContestSettings, viewSettings } from './settings.ts';

export const WITH_STAGES = { stages: { orderBy: { id: 'asc' } } } as const;
export type ContestWithStages = Contest & { stages: Stage[] };

/** Gives `null` if the slug is taken. */
export async function createContest(
  { db, games }: Platform,
  {
    slug,
    name,
    game: id,
    settings: chosen = {},
    sealed = false,
    timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone,
  }: NewContest,
): Promise<ContestWithStages | null> {
  const game = games.get(id)?.game;
  if (game === undefined)
    throw httpError(400, 'invalid-request.game', { game: id, games: [...games.keys()].join(', ') });
  const settings = { ...makeContestSettings(game, chosen) };
  return db.$transaction(async (tx) => {
    const [contest] = await tx.contest.createManyAndReturn({
      data: { slug, name, game: id, gameVersion: game.version, settings, timeZone },
      skipDuplicates: true,
    });
    if (contest === undefined) return null;
    const data = FIRST_STAGES.map((stage) => ({
      ...stage,
      contestId: contest.id,
      sealed: sealed && stage.weight > 0,
    }));
    return { ...contest, stages: await tx.stage.createManyAndReturn({ data }) };
  });
}

export async function contestIn({ db, params: { slug } }: Call): Promise<Contest> {
  return found(
    SLUG.test(slug) ? await db.contest.findUnique({ where: { slug } }) : null,
    'not-found.contest',
  );
}

export function readContest(tx: Transaction, id: number): Promise<ContestWithStages> {
  return tx.contest.findUniqueOrThrow({ where: { id }, include: WITH_STAGES });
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

export function viewContest(contest: ContestWithStages): ContestView {
  const { slug, name, game, registrationOpen, timeZone, deadline, stages } = contest;
  const starts = stages.map(({ key, startsAt }) => [key, startsAt?.toISOString() ?? null]);
  return {
    slug,
    name,
    game,
    settings: viewSettings(contest),
    registrationOpen,
    sealed: stages.some(({ sealed }) => sealed),
    schedule: { timeZone, deadline: deadline?.toISOString() ?? null, ...Object.fromEntries(starts) },
  };
}
