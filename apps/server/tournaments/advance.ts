// Moves tournaments on: it asks a format for its next batch, writes those matches as the workers need them, and
// finishes the tournament when there is no more.

import { LRUCache } from 'lru-cache';
import type { MessageKey } from '#api/messages/message.ts';
import type { Game } from '#core/game/game.ts';
import { lookUp, type ParticipantId } from '#core/ids.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Batch, countDrawn, type TournamentPlan } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { makePlanner, type PlannedMatch, type Planner } from '#core/ranking/formats/planner.ts';
import { playOrder } from '#core/ranking/play-order.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { type Database, Prisma, type Transaction } from '#store/database.ts';
import type { Platform } from '../http/platform.ts';
import { readLineup } from './lineup.ts';
import { prepareTournament } from './prepare.ts';
import { readSnapshot } from './scoreboard.ts';
import { endEarlierSeals } from './seal.ts';
import {
  listTournaments,
  planOfTournament,
  readBatches,
  type Tournament,
  writeWithTasks,
} from './tournaments.ts';

/** This many matches are written at once, when fewer than half as many are left besides one for each joined core. */
const WRITTEN_AT_ONCE = 2000;

export async function advanceTournaments({ db, games, lab }: Platform): Promise<void> {
  const due = await db.$queryRaw<{ id: number; game: string }[]>`
    SELECT t.id, c.game FROM "Series" s JOIN "Tournament" t ON t."seriesId" = s.id JOIN "Contest" c ON c.id = s."contestId"
    WHERE s.kind = 'tournament' AND (s.status = 'preparing' OR s.status = 'paused' AND s."matchesDone" = s."matchesTotal"
      OR s.status = 'running' AND (
      s."matchesDone" = s."matchesWritten" OR s."matchesWritten" - s."matchesDone" < ${WRITTEN_AT_ONCE / 2 + lab.cores}
        AND s."matchesWritten" < (SELECT sum(size) FROM "Batch" WHERE "seriesId" = s.id)))
    ORDER BY t.id`;
  const failures: unknown[] = [];
  for (const { id, game: gameId } of due) {
    const loaded = games.get(gameId);
    const read = async (): Promise<Tournament | undefined> =>
      (await listTournaments(db, { tournamentId: id })).find((each) => each.id === id);
    try {
      let tournament = await read();
      if (tournament?.status === 'preparing') {
        await prepareTournament(db, tournament, loaded);
        tournament = await read();
      }
      if (tournament?.status === 'running' || tournament?.status === 'paused')
        await advance(db, tournament, loaded?.game);
    } catch (error) {
      // One tournament's trouble must not hold up another.
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

/** What is costly to work out again at each step. It all follows from the rows. */
interface Planning {
  readonly plan: TournamentPlan;
  readonly participantIds: readonly ParticipantId[];
  planner?: Planner;
  batches: Batch[];
}

const plannings = new LRUCache<string, Planning>({ max: 8, ttl: 3_600_000, updateAgeOnGet: true });

async function planningOf(db: Database, tournament: Tournament): Promise<Planning> {
  const { seriesId, seed } = tournament;
  const key = `${seriesId} ${seed}`;
  let planning = plannings.get(key);
  if (planning === undefined) {
    const lineup = await readLineup(db, seriesId);
    const plan = planOfTournament(tournament, lineup);
    planning = { plan, participantIds: lineup.map(({ id }) => id), batches: [] };
    plannings.set(key, planning);
  }
  // There are fewer if the database went back in time, after a crash that lost writes.
  if ((await db.batch.count({ where: { seriesId } })) !== planning.batches.length)
    planning.batches = await readBatches(db, seriesId);
  return planning;
}

async function advance(db: Database, tournament: Tournament, game: Game | undefined): Promise<void> {
  const { seriesId, matchesWritten, matchesDone } = tournament;
  // Another version of the rules would draw different openings. Finishing needs none.
  const hasItsRules = game !== undefined && game.version === tournament.gameVersion;
  if (!hasItsRules && matchesDone < tournament.matchesTotal) return noteOtherRules(db, seriesId);
  const planning = await planningOf(db, tournament);
  const { plan, participantIds } = planning;
  const format = FORMATS[plan.format];
  let { batches } = planning;
  if (matchesWritten === countDrawn(batches)) {
    // A batch follows from all the results before it, and so never from the order in which they came in.
    if (matchesDone < matchesWritten) return;
    const { results } = (await readSnapshot(db, tournament.id)).tally;
    const batch = format.nextBatch(plan, { batches, results, isOver: false });
    if (batch === null) return finish(db, tournament);
    batches = [...batches, batch];
  }
  if (tournament.status === 'paused') return;
  if (!hasItsRules) return noteOtherRules(db, seriesId);

  planning.planner ??= makePlanner(game, plan, settingsOf(tournament));
  const last = batches[batches.length - 1];
  const from = matchesWritten - countDrawn(batches.slice(0, -1));
  const matchAt = planning.planner(batches);
  const matches = Array.from({ length: Math.min(WRITTEN_AT_ONCE, last.size - from) }, (_, index) =>
    matchAt(from + index),
  );
  await db.$transaction(async (tx) => {
    // The tournament may have been cancelled meanwhile, or another server may have written these.
    const { count } = await tx.series.updateMany({
      where: { id: seriesId, status: 'running', matchesWritten },
      data: {
        matchesWritten: matchesWritten + matches.length,
        matchesTotal: format.size(plan, batches),
        reason: null,
      },
    });
    if (count === 0) return;
    if (from === 0)
      await tx.$executeRaw`
        INSERT INTO "Batch" VALUES (${seriesId}, ${batches.length}, ${last.round}, ${last.size}, ${JSON.stringify(last.fixtures)}::text::jsonb)`;
    await writeMatches(tx, tournament, matches, participantIds);
  });
  planning.batches = batches;
}

async function noteOtherRules(db: Database, id: number): Promise<void> {
  const reason: MessageKey = 'other-rules';
  await db.series.updateMany({ where: { id, status: 'running', reason: null }, data: { reason } });
}

function finish(db: Database, tournament: Tournament): Promise<void> {
  return db.$transaction(async (tx) => {
    await tx.series.updateMany({
      where: { id: tournament.seriesId, status: { in: ACTIVE_STATUSES } },
      data: { status: 'finished', finishedAt: new Date(), reason: null },
    });
    await endEarlierSeals(tx, tournament);
  });
}

function writeMatches(
  tx: Transaction,
  tournament: Tournament,
  matches: readonly PlannedMatch[],
  participantIds: readonly ParticipantId[],
): Promise<void> {
  const { seriesId, secret } = tournament;
  // Thousands of matches share a few openings, so each opening is sent once.
  const openings = [...new Set(matches.map(({ opening }) => opening))];
  const places = new Map(openings.map((opening, place) => [opening, place]));
  return writeWithTasks(
    tx,
    tournament,
    Prisma.sql`
      INSERT INTO "Match" ("seriesId", round, seats, seed, opening, secret)
      SELECT ${seriesId}::int, ${matches[0].round}::int, string_to_array(seats, ' ')::int[], seed,
        ${JSON.stringify(openings)}::text::jsonb -> opening, nullif(secret, '')
      FROM unnest(
        ${matches.map(({ seats }) => seats.map((entry) => participantIds[entry]).join(' '))}::text[],
        ${matches.map(({ seed }) => seed)}::int[], ${matches.map(({ opening }) => lookUp(places, opening))}::int[],
        ${matches.map(({ deal }) => (secret === null ? '' : secretOfDeal(secret, deal)))}::text[]
      ) AS m(seats, seed, opening, secret)`,
    playOrder(
      { ...settingsOf(tournament), format: tournament.terms.format, entries: participantIds.length },
      matches,
    ),
  );
}
