import { randomInt } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { LadderRow } from '#api/practice.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { houseLadder } from '#core/match/friendly.ts';
import { makeLevelOpenings, makeOpenings } from '#core/match/openings.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { Scoresheet } from '#core/match/scoresheet.ts';
import { makeSecret } from '#core/match/secret.ts';
import { everySeat } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { chooseRivals, isRatedLadder } from '#core/ranking/ladder.ts';
import {
  type Contest,
  type Participant,
  type Prisma,
  type Series,
  type Transaction,
  withContestLock,
} from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import type { Platform } from '../http/platform.ts';
import { isOnReserve } from '../http/reserve.ts';
import { type NewFriendly, type NewParticipant, writeFriendlies } from '../matches/friendlies.ts';
import { findLadder, ladderEntries, readLadder } from './ladder.ts';

/** Each opening is played from both seats. In 20 matches, 15 wins are unlikely to be luck. */
const COMPARISON_OPENINGS = 10;
/** In a game for one, each entry plays this many new deals on the ladder. Shared ones could be learnt by heart. */
const SOLO_DEALS = 4;
/** Older uploads give up their unplayed matches, so that a team's backlog has a bound. */
const UPLOADS_IN_PRACTICE = 3;
/** Only this many uploads are scheduled at once, so that a round of the dispatcher stays short. */
const BATCH = 10;

interface Upload {
  readonly id: number;
  readonly teamId: number;
}

/** The uploads whose practice could not be written. They rest for a while, so that they hold up no other. */
const putOff = new LRUCache<number, true>({ max: 10_000, ttl: 30_000 });

/** Writes the practice matches of newly accepted uploads. */
export async function schedulePractice(platform: Platform): Promise<void> {
  const { db, games, dispatcher } = platform;
  if (dispatcher.isTournamentHeld || isOnReserve(platform)) return;
  const contest = { game: { in: [...games.keys()] }, settings: { path: ['practice'], equals: true } };
  const uploads = await db.submission.findMany({
    where: {
      id: { notIn: [...putOff.keys()] },
      practiced: false,
      status: 'accepted',
      team: { contest, withdrawnAt: null },
    },
    select: { id: true, teamId: true, team: { select: { contest: true } } },
    orderBy: { id: 'asc' },
    take: BATCH,
  });
  // A rated ladder is read once for the whole batch, and outside the lock, since fitting it takes a while.
  const ladders = new Map<number, LadderRow[]>();
  for (const { id, teamId, team } of uploads) {
    const contestId = team.contest.id;
    if (isRatedLadder(settingsOf(team.contest)) && !ladders.has(contestId))
      ladders.set(contestId, (await readLadder(platform, team.contest)).standings);
    await withContestLock(db, contestId, async (tx) => {
      const { count } = await tx.submission.updateMany({
        where: { id, practiced: false, team: { withdrawnAt: null } },
        data: { practiced: true },
      });
      const current = await tx.contest.findUniqueOrThrow({ where: { id: contestId } });
      const game = games.get(current.game);
      if (count === 1 && game !== undefined && settingsOf(current).practice)
        await scheduleUpload(tx, game, current, { id, teamId }, ladders.get(contestId) ?? []);
    }).catch((error) => {
      putOff.set(id, true);
      throw error;
    });
  }
}

/** Sets aside the practice of a contest, or of some of its teams. If it is still wanted, their entries start it again. */
export async function restartPractice(
  tx: Transaction,
  contestId: number,
  teamId?: number | { in: number[] },
): Promise<void> {
  const team = { contestId, id: teamId };
  await dropUnplayed(tx, { team, series: { kind: { in: ['ladder', 'comparison'] } } });
  await tx.participant.updateMany({ where: { team, series: { kind: 'ladder' } }, data: { seriesId: null } });
  // The next upload opens a ladder with the new settings.
  if (teamId === undefined)
    await tx.series.updateMany({ where: { contestId, kind: 'ladder' }, data: { status: 'cancelled' } });
  const entries = await findEntries(tx, team);
  await tx.submission.updateMany({
    where: { id: { in: entries.map(({ submissionId }) => submissionId) } },
    data: { practiced: false },
  });
}

/** Deletes the practice matches that these participants have yet to play. Their tasks go with them. */
async function dropUnplayed(
  tx: Transaction,
  who: Prisma.ParticipantWhereInput,
  only: Prisma.MatchWhereInput = {},
): Promise<void> {
  const ids = (await tx.participant.findMany({ where: who, select: { id: true } })).map(({ id }) => id);
  if (ids.length > 0)
    await tx.match.deleteMany({
      where: { ...only, status: 'waiting', task: { kind: 'practice' }, seats: { hasSome: ids } },
    });
}

async function scheduleUpload(
  tx: Transaction,
  loaded: LoadedGame,
  contest: Contest,
  { id, teamId }: Upload,
  standings: readonly LadderRow[],
): Promise<void> {
  const accepted = await tx.submission.findMany({
    where: { teamId, status: 'accepted' },
    orderBy: { id: 'desc' },
    select: { id: true },
  });
  const ids = accepted.map((each) => each.id);
  const age = ids.indexOf(id);
  if (age >= UPLOADS_IN_PRACTICE) return;
  const older = ids.slice(age + 1);
  const tooOld = { submissionId: { in: ids.slice(UPLOADS_IN_PRACTICE) } };
  await dropUnplayed(
    tx,
    { teamId, submissionId: { in: older }, series: { kind: 'ladder' } },
    { purpose: 'ladder' },
  );
  await dropUnplayed(tx, { teamId, ...tooOld }, { owner: tooOld });

  const upload = { kind: 'upload', teamId, submissionId: id } as const;
  await writeFriendlies(tx, contest.id, [
    ...(older.length > 0 ? await planComparison(tx, loaded, contest, upload, older[0]) : []),
    ...(await planLadder(tx, loaded, contest, upload, standings)),
  ]);
}

/** Schedules an upload against the team's previous one, unless the two have already been compared. */
async function planComparison(
  tx: Transaction,
  { game }: LoadedGame,
  contest: Contest,
  upload: NewParticipant,
  previousId: number,
): Promise<NewFriendly[]> {
  if ((await tx.match.count({ where: { purpose: 'comparison', owner: upload } })) > 0) return [];
  const { id: seriesId } = await openSeries(tx, contest, 'comparison');
  const [owner, opponent] = await tx.participant.createManyAndReturn({
    data: [
      { ...upload, seriesId },
      { ...upload, seriesId, submissionId: previousId },
    ],
  });
  const openings = makeOpenings(game, settingsOf(contest), COMPARISON_OPENINGS, randomInt(2 ** 31));
  const secret = makeSecret();
  return openings.flatMap((opening) => {
    const record = newRecord(game, contest, opening, game.hasChance ? makeSecret() : secret);
    return seatings(contest, owner, opponent).map((seats) => ({
      purpose: 'comparison' as const,
      owner,
      seats,
      record,
    }));
  });
}

/** Schedules an upload against the house strategies. A team's newest also plays the other teams. */
async function planLadder(
  tx: Transaction,
  { game, house }: LoadedGame,
  contest: Contest,
  upload: NewParticipant,
  standings: readonly LadderRow[],
): Promise<NewFriendly[]> {
  const ladder = (await findLadder(tx, contest.id)) ?? (await openSeries(tx, contest, 'ladder'));
  const join = (data: NewParticipant): Promise<Participant> =>
    tx.participant.create({ data: { ...data, seriesId: ladder.id } });
  const owner = await join(upload);
  const entries = await ladderEntries(tx, ladder);
  const opponents: Participant[] = [];
  for (const name of houseLadder(game, house.keys()))
    opponents.push(
      entries.find((entry) => entry.house === name) ?? (await join({ kind: 'house', house: name })),
    );
  if (settingsOf(contest).seats === 1) {
    const players = [owner];
    for (const each of opponents)
      if ((await tx.match.count({ where: { seriesId: ladder.id, seats: { has: each.id } } })) === 0)
        players.push(each);
    return Array.from({ length: SOLO_DEALS }, () => newRecord(game, contest, [])).flatMap((record) =>
      players.map((player) => ({ purpose: 'ladder' as const, owner, seats: [player], record })),
    );
  }
  // Entries that are scheduled later will bring their own pairing with this one.
  if (entries.some(({ id }) => id === owner.id)) {
    const rivals = entries.filter(({ id, kind }) => kind === 'upload' && id !== owner.id);
    const rows = new Map(standings.map((row) => [row.id, row]));
    const rating = rows.get(String(owner.teamId))?.rating;
    opponents.push(
      ...(isRatedLadder(settingsOf(contest))
        ? chooseRivals(rivals, ({ rowId }) => rows.get(rowId), rating, Math.random)
        : rivals),
    );
  }

  // The ladder draws its own opening, so that practice says nothing about a tournament's.
  const settings = settingsOf(contest);
  const drawn = makeLevelOpenings(game, settings, settings.openings === 'mixed' ? 1 : 0, randomInt(2 ** 31));
  return [[], ...drawn].flatMap((opening) =>
    opponents.flatMap((opponent) => {
      const purpose = opponent.kind === 'house' ? 'house' : 'ladder';
      const record = newRecord(game, contest, opening);
      return seatings(contest, owner, opponent).map(
        (seats): NewFriendly => ({ purpose, owner, seats, record }),
      );
    }),
  );
}

function openSeries(tx: Transaction, contest: Contest, kind: Series['kind']): Promise<Series> {
  const { id: contestId, gameVersion } = contest;
  return tx.series.create({ data: { contestId, kind, gameVersion, settings: { ...settingsOf(contest) } } });
}

function newRecord(game: Game, contest: Contest, opening: string[], secret = makeSecret()): MatchRecord {
  const settings = settingsOf(contest);
  const plan = { settings, seed: randomInt(2 ** 31), secret, opening };
  return new Scoresheet(
    game,
    everySeat(settings).map(() => ''),
    plan,
  ).toRecord();
}

/** Two matches, in which the two take every other seat and then swap. In a game for one, each plays alone. */
function seatings(contest: Contest, owner: Participant, opponent: Participant): Participant[][] {
  return [0, 1].map((first) =>
    everySeat(settingsOf(contest)).map((seat) => (seat % 2 === first ? owner : opponent)),
  );
}
