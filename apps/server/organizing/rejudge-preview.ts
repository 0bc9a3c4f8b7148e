import type { RejudgeView } from '#api/tournaments.ts';
import type { CrossTable } from '#core/ranking/cross-table.ts';
import { bracketOf } from '#core/ranking/formats/knockout.ts';
import { standingsOf } from '#core/ranking/points.ts';
import { topTeams } from '#core/ranking/terms.ts';
import type { Database } from '#store/database.ts';
import type { SeatedResult } from '../tournaments/count.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { listTournaments } from '../tournaments/tournaments.ts';

/** What these new results would change: the standings, and who deserves to go through, here or to a later stage. */
export async function previewRejudge(
  db: Database,
  tournamentId: number,
  changes: readonly { before: SeatedResult; after: SeatedResult }[],
): Promise<Pick<RejudgeView, 'preview' | 'wentThrough'>> {
  const { tournament, view, teams, ranking, count } = await readSnapshot(db, tournamentId);
  const { draws } = count;
  const tables = [count.results, count.replacing(changes)];
  const [before, after] = tables.map((results) => standingsOf(ranking, { draws, results }));
  const wentThrough: RejudgeView['wentThrough'] = [];
  const compare = (stage: { kind: string; name: string }, [was, is]: string[][]): void => {
    const change = {
      in: is.filter((team) => !was.includes(team)),
      out: was.filter((team) => !is.includes(team)),
    };
    if (change.in.length > 0) wentThrough.push({ kind: stage.kind, name: stage.name, ...change });
  };

  if (ranking.field.format === 'knockout') {
    const winnersOf = (results: CrossTable): string[][] =>
      bracketOf(ranking.field, { draws, results, isOver: true }).map((ties) =>
        ties.map(({ winner }) => ranking.names[Number(winner)]),
      );
    const [was, is] = tables.map(winnersOf);
    for (const round of was.slice(0, -1).keys()) compare(tournament, [was[round], is[round]]);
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
    const passedOver = teams
      .filter((team) => run?.qualification?.passedOver.includes(team.id))
      .map((team) => team.name);
    const places = Number(run?.terms.from?.top ?? top);
    compare(
      { kind, name },
      [before, after].map((rows) => topTeams(rows, places, (team) => !passedOver.includes(team))),
    );
  }
  return { preview: { before, after }, wentThrough };
}
