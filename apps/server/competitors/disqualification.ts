import type { Disqualification } from '#api/tournaments.ts';
import { withOpenPlaces } from '#core/ranking/open-places.ts';
import { standingsOf } from '#core/ranking/points.ts';
import type { Database, Team } from '#store/database.ts';
import { readContest } from '../contests/contests.ts';
import { readLineup } from '../tournaments/lineup.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { readSummaries } from '../tournaments/summaries.ts';
import { Tally } from '../tournaments/tally.ts';
import { readTotals } from '../tournaments/totals.ts';
import { listTournaments } from '../tournaments/tournaments.ts';

/** What disqualifying this team would change or, if it is disqualified, what undoing that would. */
export async function previewDisqualification(db: Database, team: Team): Promise<Disqualification> {
  const isDisqualified = team.disqualified === null;
  const all = await listTournaments(db, { contestId: team.contestId });
  const tournaments: Disqualification['tournaments'] = [];
  for (const summary of await readSummaries(db, all)) {
    if (summary.replaced || summary.status === 'cancelled') continue;
    const { tournament, ranking, view } = await readSnapshot(db, summary.id);
    if (!ranking.entrants.some(({ teamId }) => teamId === team.id)) continue;
    const lineup = (await readLineup(db, tournament.seriesId)).map((entry) =>
      entry.teamId === team.id ? { ...entry, isDisqualified } : entry,
    );
    const tally = new Tally(ranking.plan, lineup, tournament);
    await tally.catchUp(db, tournament);
    const after = withOpenPlaces(standingsOf(ranking, tally), ranking, tally);
    tournaments.push({ ...summary, before: view.standings, after });
  }

  const contest = await readContest(db, team.contestId);
  const supposing = {
    team: { ...team, disqualified: isDisqualified ? '' : null },
    standings: new Map(tournaments.map(({ id, after }) => [id, after])),
  };
  return {
    tournaments,
    totals: {
      before: await readTotals(db, contest, { withSealed: true }),
      after: await readTotals(db, contest, { withSealed: true, supposing }),
    },
  };
}
