import type { EarlierMatch } from '#api/matches.ts';
import type { RuleSettings } from '#core/game/game.ts';
import type { Digest, Match, Series } from '#store/database.ts';
import type { Call } from '../http/call.ts';
import { hidesPractice } from '../tournaments/seal.ts';
import { listTournaments } from '../tournaments/tournaments.ts';

/** A practice or tournament match of an upload, with its digest if it has one yet. */
export interface ListedMatch
  extends Pick<Match, 'id' | 'key' | 'seats' | 'status' | 'purpose'>,
    Pick<Series, 'gameVersion'> {
  /** The upload's participant. */
  readonly ownId: number;
  readonly tournament: number | null;
  readonly facts: string | null;
  readonly coaching: Digest['coaching'] | null;
  readonly mistakeJson: string | null;
  /** The game's settings. Only a match with a mistake has them, to draw its board. */
  readonly rules: RuleSettings;
  /** The size of its record. */
  readonly bytes: number;
}

/**
 * The upload's matches that this caller may see, oldest first. They are finished, or practice that a worker will play.
 * `running` are the tournaments that may bring more.
 */
export async function listOwnMatches(
  { db, caller }: Call,
  { id, contestId }: { id: number; contestId: number },
): Promise<{ matches: ListedMatch[]; running: number[] }> {
  const tournaments = await listTournaments(db, { contestId });
  const visible = tournaments.filter(({ sealed }) => caller.isOrganizer || !sealed);
  const showsLadder = caller.isOrganizer || !hidesPractice(tournaments);
  const matches = await db.$queryRaw<ListedMatch[]>`
    SELECT m.id, m.key, m.seats, m.status::text, m.purpose::text,
      own.id AS "ownId", s."gameVersion", t.id AS tournament,
      d.facts, d.coaching::text, d.mistake AS "mistakeJson", octet_length(m.record) AS bytes,
      CASE WHEN d.mistake IS NOT NULL THEN s.settings -> 'rules' END AS rules
    FROM "Participant" own JOIN "Match" m ON m.seats @> ARRAY[own.id] JOIN "Series" s ON s.id = m."seriesId"
      LEFT JOIN "Tournament" t ON t."seriesId" = s.id
      LEFT JOIN "Digest" d ON d."submissionId" = own."submissionId" AND d."matchId" = m.id
    WHERE own."submissionId" = ${id} AND CASE m.purpose
        WHEN 'tournament' THEN t.id = ANY(${visible.map((each) => each.id)}::int[])
        WHEN 'ladder' THEN ${showsLadder}::boolean ELSE true END
      AND (m.status = 'finished' OR s.status = 'running' AND EXISTS (
        SELECT 1 FROM "Task" WHERE "matchId" = m.id AND kind = 'practice' AND NOT stuck))
    ORDER BY m.id`;
  const entered = await db.participant.findMany({
    where: { submissionId: id, series: { kind: 'tournament' } },
  });
  const running = visible.filter(
    ({ status, seriesId }) => status === 'running' && entered.some((each) => each.seriesId === seriesId),
  );
  return { matches, running: running.map((each) => each.id) };
}

/** A tournament's match goes by its id, and a friendly by its key. */
export function linkTo({ id, key }: ListedMatch): EarlierMatch {
  return key === null ? { match: id } : { friendly: key };
}
