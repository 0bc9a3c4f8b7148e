// Moves tournaments on: it asks a format for its next draw, and writes that draw's matches as the workers need them.
import { LRUCache } from 'lru-cache';
import type { MessageKey } from '#api/messages/message.ts';
import type { Game } from '#core/game/game.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { countDrawn, type Draw, type Field } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { makePlanner, type PlannedMatch, type Planner } from '#core/ranking/formats/planner.ts';
import { playOrder } from '#core/ranking/play-order.ts';
import { type Database, Prisma, type Transaction } from '#store/database.ts';
import { settingsOf } from '../contests/settings.ts';
import type { Platform } from '../http/platform.ts';
import { readLineup } from './lineup.ts';
import { prepareTournament } from './prepare.ts';
import { readSnapshot } from './scoreboard.ts';
import { fieldOf, listTournaments, readDraws, type Tournament, writeWithTasks } from './tournaments.ts';

/** This many matches are written at once, when fewer than half as many are left to play. */
const BATCH = 2000;

export async function advanceTournaments({ db, games }: Platform): Promise<void> {
  const due = await db.$queryRaw<{ id: number; game: string }[]>`
    SELECT t.id, c.game FROM "Series" s JOIN "Tournament" t ON t."seriesId" = s.id JOIN "Contest" c ON c.id = s."contestId"
    WHERE s.kind = 'tournament' AND (s.status = 'preparing' OR s.status = 'running' AND (
      s."matchesDone" = s."matchesWritten" OR s."matchesWritten" - s."matchesDone" < ${BATCH / 2}
        AND s."matchesWritten" < (SELECT sum(size) FROM "Draw" WHERE "seriesId" = s.id)))
    ORDER BY t.id`;
  const failures: unknown[] = [];
  for (const { id, game: gameId } of due) {
    const loaded = games.get(gameId);
    const read = async (): Promise<[Tournament | undefined, Tournament[]]> => {
      const siblings = await listTournaments(db, { tournamentId: id });
      return [siblings.find((each) => each.id === id), siblings];
    };
    try {
      let [tournament, siblings] = await read();
      if (tournament?.status === 'preparing') {
        await prepareTournament(db, tournament, siblings, loaded);
        [tournament] = await read();
      }
      if (tournament?.status !== 'running') continue;
      // Another version of the rules would draw different openings.
      if (loaded?.game.version === tournament.gameVersion) await advance(db, tournament, loaded.game);
      else if (tournament.reason === null)
        await db.series.updateMany({
          where: { id: tournament.seriesId, status: 'running' },
          data: { reason: 'other-rules' satisfies MessageKey },
        });
    } catch (error) {
      // One tournament's trouble must not hold up another.
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}

/** What is costly to work out again for each batch. It all follows from the rows. */
interface Memory {
  readonly field: Field;
  readonly participantIds: readonly number[];
  readonly planner: Planner;
  draws: Draw[];
}

const memories = new LRUCache<string, Memory>({ max: 8, ttl: 3_600_000, updateAgeOnGet: true });

async function recall(db: Database, tournament: Tournament, game: Game): Promise<Memory> {
  const { seriesId, seed } = tournament;
  const key = `${seriesId} ${seed}`;
  let memory = memories.get(key);
  if (memory === undefined) {
    const lineup = await readLineup(db, seriesId);
    const field = fieldOf(tournament, lineup);
    const planner = makePlanner(game, field, settingsOf(tournament));
    memory = { field, planner, participantIds: lineup.map(({ id }) => id), draws: [] };
    memories.set(key, memory);
  }
  // There are fewer if the database went back in time, after a crash that lost writes.
  if ((await db.draw.count({ where: { seriesId } })) !== memory.draws.length)
    memory.draws = await readDraws(db, seriesId);
  return memory;
}

async function advance(db: Database, tournament: Tournament, game: Game): Promise<void> {
  const { seriesId, matchesWritten, matchesDone } = tournament;
  const memory = await recall(db, tournament, game);
  const { field, planner, participantIds } = memory;
  const format = FORMATS[field.format];
  let { draws } = memory;
  if (matchesWritten === countDrawn(draws)) {
    // A draw follows from all the results before it, and so never from the order in which they came in.
    if (matchesDone < matchesWritten) return;
    const { results } = (await readSnapshot(db, tournament.id)).count;
    const draw = format.nextDraw(field, { draws, results, isOver: false });
    if (draw === null) return finish(db, tournament);
    draws = [...draws, draw];
  }

  const last = draws[draws.length - 1];
  const from = matchesWritten - countDrawn(draws.slice(0, -1));
  const matchAt = planner(draws);
  const matches = Array.from({ length: Math.min(BATCH, last.size - from) }, (_, index) =>
    matchAt(from + index),
  );
  await db.$transaction(async (tx) => {
    // The tournament may have been cancelled meanwhile, or another server may have written these.
    const { count } = await tx.series.updateMany({
      where: { id: seriesId, status: 'running', matchesWritten },
      data: {
        matchesWritten: matchesWritten + matches.length,
        matchesTotal: format.size(field, draws),
        reason: null,
      },
    });
    if (count === 0) return;
    if (from === 0)
      await tx.$executeRaw`
        INSERT INTO "Draw" VALUES (${seriesId}, ${draws.length}, ${last.round}, ${last.size}, ${JSON.stringify(last.fixtures)}::text::jsonb)`;
    await writeMatches(tx, tournament, matches, participantIds);
  });
  memory.draws = draws;
}

/** As `saveMatch` does with the last result of a tournament whose size is fixed. */
function finish(db: Database, { id, seriesId, stageId }: Tournament): Promise<void> {
  return db.$transaction(async (tx) => {
    const { count } = await tx.series.updateMany({
      where: { id: seriesId, status: 'running' },
      data: { status: 'finished', finishedAt: new Date(), reason: null },
    });
    if (count === 1 && (await tx.tournament.count({ where: { id, sealed: false } })) === 1)
      await tx.tournament.updateMany({ where: { stageId, id: { lt: id } }, data: { sealed: false } });
  });
}

function writeMatches(
  tx: Transaction,
  tournament: Tournament,
  matches: readonly PlannedMatch[],
  participantIds: readonly number[],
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
        ${matches.map(({ seed }) => seed)}::int[], ${matches.map(({ opening }) => places.get(opening))}::int[],
        ${matches.map(({ deal }) => (secret === null ? '' : secretOfDeal(secret, deal)))}::text[]
      ) AS m(seats, seed, opening, secret)`,
    playOrder(
      { ...settingsOf(tournament), format: tournament.terms.format, entries: participantIds.length },
      matches,
    ),
  );
}
