import type { RejudgeView } from '#api/tournaments.ts';
import type { EntryIndex } from '#core/ids.ts';
import { roundsOf, standingsOf } from '#core/ranking/points.ts';
import type { TeamRow } from '#core/ranking/standings.ts';
import { swapBetween, topTeams } from '#core/ranking/terms.ts';
import type { Database } from '#store/database.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import type { SeatedResult } from '../tournaments/tally.ts';
import { listTournaments } from '../tournaments/tournaments.ts';

/** What these new results would change: the standings, and who deserves to go through, here or to a later stage. */
export async function previewRejudge(
  db: Database,
  tournamentId: number,
  changes: readonly { before: SeatedResult; after: SeatedResult }[],
): Promise<Pick<RejudgeView, 'preview' | 'wentThrough'>> {
  const { tournament, view, ranking, tally } = await readSnapshot(db, tournamentId);
  const { batches } = tally;
  const tables = [tally.results, tally.replacing(changes)];
  const [before, after] = tables.map((results) => standingsOf(ranking, { batches, results }));
  const wentThrough: RejudgeView['wentThrough'] = [];
  const compare = ({ kind, name }: { kind: string; name: string }, was: TeamRow[], is: TeamRow[]): void => {
    const swap = swapBetween(was, is);
    if (swap !== null) wentThrough.push({ kind, name, ...swap });
  };

  if (view.bracket) {
    const rowOf = (entry: EntryIndex | null): TeamRow[] =>
      before.filter(({ teamId }) => entry !== null && teamId === ranking.entrants[entry].teamId);
    const [was, is] = tables.map((results) =>
      roundsOf(ranking, { batches, results }).map((round) => round.flatMap(({ winner }) => rowOf(winner))),
    );
    for (const round of was.slice(0, -1).keys()) compare(tournament, was[round], is[round]);
  }

  const siblings = await listTournaments(db, { tournamentId });
  for (const { key: kind, name, id, fromId, top } of await db.stage.findMany({
    where: { contestId: tournament.contestId },
    orderBy: { id: 'asc' },
  })) {
    // A stage that has taken its teams did so on that run's terms. Any other will on its own.
    const run = siblings.find(
      (each) =>
        each.stageId === id && each.status !== 'cancelled' && each.qualification?.tournament === tournamentId,
    );
    const isFed = !view.replaced && fromId === tournament.stageId;
    if (run === undefined && !isFed) continue;
    const [was, is] = [before, after].map((rows) =>
      topTeams(rows, Number(run?.terms.from?.top ?? top), run?.qualification?.passedOver),
    );
    compare({ kind, name }, was, is);
  }
  return { preview: { before, after }, wentThrough };
}
