import type { PlayedMatch } from '#api/reports.ts';
import type { Call } from '../http/call.ts';
import { readSeats } from '../matches/participants.ts';
import { listOwnMatches } from './matches.ts';

/** The matches that an upload's report is made of, with what the kit needs to make the same from their records. */
export async function listPlayedMatches(
  call: Call,
  { id, team }: { id: number; team: { id: number; contestId: number } },
): Promise<PlayedMatch[]> {
  const { matches } = await listOwnMatches(call, { id, contestId: team.contestId });
  const seatsOf = await readSeats(call.db, matches);
  const tournamentId = { in: [...new Set(matches.flatMap(({ tournament }) => tournament ?? []))] };
  const copies = await call.db.match.groupBy({
    by: ['originalId'],
    where: {
      series: { rejudge: { tournamentId, status: 'applied' } },
      original: { seats: { hasSome: [...new Set(matches.map(({ ownId }) => ownId))] } },
    },
    _count: true,
  });
  const rejudges = new Map(copies.map(({ originalId, _count }) => [originalId, _count]));
  return matches
    .filter(({ status }) => status === 'finished')
    .map((match) => ({
      id: match.id,
      purpose: match.purpose as PlayedMatch['purpose'],
      ...(match.tournament === null ? { key: String(match.key) } : { tournament: match.tournament }),
      sides: seatsOf(match).map(({ kind, name, version, teamId }) => ({
        kind,
        name,
        ...(kind === 'upload' && (match.tournament === null || teamId === team.id) && { version }),
      })),
      rejudges: rejudges.get(match.id) ?? 0,
    }));
}
