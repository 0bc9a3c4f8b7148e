import { randomInt } from 'node:crypto';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { houseLadder, PRACTICE, type Purpose } from '#core/match/friendly.ts';
import { makeLevelOpenings, makeOpenings } from '#core/match/openings.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { type Contest, type Prisma, type Transaction, withContestLock } from '#store/database.ts';
import { columnsOf } from '#store/friendlies.ts';
import { makeFriendlyKey } from '#store/tokens.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../platform.ts';
import { ladderEntries } from './ladder.ts';

/** Each is played from both seats. Twenty matches tell 15 wins from chance. */
const COMPARISON_OPENINGS = 10;
/** Older uploads give up their unplayed matches, so that a team's backlog has a bound. */
const UPLOADS_IN_PRACTICE = 3;
/** Few enough that a round of the dispatcher stays short. */
const BATCH = 10;

interface Upload {
  readonly id: number;
  readonly teamId: number;
}

/** Writes the practice matches of newly accepted uploads. */
export async function schedulePractice({ db, games }: Platform): Promise<void> {
  const contest = { game: { in: [...games.keys()] }, settings: { path: ['practice'], equals: true } };
  const uploads = await db.submission.findMany({
    where: { practiced: false, status: 'accepted', team: { contest, withdrawnAt: null } },
    select: { id: true, teamId: true, team: { select: { contestId: true } } },
    orderBy: { id: 'asc' },
    take: BATCH,
  });
  for (const { id, teamId, team } of uploads) {
    await withContestLock(db, team.contestId, async (tx) => {
      const { count } = await tx.submission.updateMany({
        where: { id, practiced: false },
        data: { practiced: true },
      });
      const current = await tx.contest.findUniqueOrThrow({ where: { id: team.contestId } });
      const game = games.get(current.game);
      if (count === 1 && game !== undefined && settingsOf(current).practice)
        await scheduleUpload(tx, game, current, { id, teamId });
    });
  }
}

/** Sets aside the practice of these teams. If it is still wanted, their entries start it again. */
export async function restartPractice(tx: Transaction, team: Prisma.TeamWhereInput): Promise<void> {
  const theirs = { purpose: { in: [...PRACTICE] }, OR: [{ team }, { rival: { team } }] };
  await tx.friendly.deleteMany({ where: { ...theirs, status: 'waiting' } });
  await tx.friendly.updateMany({
    where: { ...theirs, purpose: { in: ['house', 'ladder'] } },
    data: { retired: true },
  });
  const entries = await tx.submission.groupBy({
    by: ['teamId'],
    where: { team, status: 'accepted' },
    _max: { id: true },
  });
  await tx.submission.updateMany({
    where: { id: { in: entries.map(({ _max }) => Number(_max.id)) } },
    data: { practiced: false },
  });
}

async function scheduleUpload(
  tx: Transaction,
  { game, house }: LoadedGame,
  contest: Contest,
  { id, teamId }: Upload,
): Promise<void> {
  const settings = settingsOf(contest);
  const accepted = await tx.submission.findMany({
    where: { teamId, status: 'accepted' },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  const ids = accepted.map((each) => each.id);
  const age = ids.indexOf(id);
  if (age >= UPLOADS_IN_PRACTICE) return;
  const older = ids.slice(age + 1);

  const bothSeats = (
    purpose: Purpose,
    opponent: { rivalId: number } | { house: string },
    opening: string[] = [],
  ): Prisma.FriendlyCreateManyInput[] => {
    const record = new Scoresheet(game, ['', ''], { settings, seed: randomInt(2 ** 31), opening }).toRecord();
    return [0, 1].map((seat) => ({
      ...columnsOf(record),
      ...opponent,
      key: makeFriendlyKey(),
      teamId,
      submissionId: id,
      purpose,
      seat,
    }));
  };
  const isCompared = (await tx.friendly.count({ where: { submissionId: id, purpose: 'comparison' } })) > 0;
  const openings =
    older.length === 0 || isCompared
      ? []
      : makeOpenings(game, settings, COMPARISON_OPENINGS, randomInt(2 ** 31));
  // Entries that are scheduled later will bring their own pairing with this one.
  const entries = await ladderEntries(tx, contest.id);
  const rivals = entries.some((entry) => entry.submissionId === id)
    ? entries.filter((entry) => entry.teamId !== teamId)
    : [];

  // Its own draw, so that practice says nothing about a tournament's openings.
  const starts = [
    [],
    ...makeLevelOpenings(game, settings, settings.openings === 'mixed' ? 1 : 0, randomInt(2 ** 31)),
  ];

  const unplayed = { status: 'waiting', purpose: { in: [...PRACTICE] } } satisfies Prisma.FriendlyWhereInput;
  await tx.friendly.deleteMany({
    where: {
      ...unplayed,
      OR: [
        { purpose: 'ladder', OR: [{ submissionId: { in: older } }, { rivalId: { in: older } }] },
        { submissionId: { in: ids.slice(UPLOADS_IN_PRACTICE) } },
      ],
    },
  });
  await tx.friendly.createMany({
    data: [
      ...openings.flatMap((opening) => bothSeats('comparison', { rivalId: older[0] }, opening)),
      ...starts.flatMap((opening) => [
        ...houseLadder(game, house.keys()).flatMap((name) => bothSeats('house', { house: name }, opening)),
        ...rivals.flatMap(({ submissionId }) => bothSeats('ladder', { rivalId: submissionId }, opening)),
      ]),
    ],
  });
}
