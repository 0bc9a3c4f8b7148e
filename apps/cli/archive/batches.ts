// A round was drawn from the results as they stood. So it is drawn again from those, and not from a later rejudge's.
import type { Result } from '#core/match/record.ts';
import { type ArchivedTournament, PATHS } from '#core/ranking/archive.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { type Batch, countDrawn, countEntries, type TournamentPlan } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { Problems } from './problems.ts';
import { readResults, type VerifyContext } from './results.ts';

type Original = Result & { readonly seats: number[] };

/** The batches that the tournament had begun to play. If it has finished, they are all that its format asks for. */
export async function redrawBatches(
  context: VerifyContext,
  tournament: ArchivedTournament,
  plan: TournamentPlan,
  indexes: ReadonlyMap<number, number>,
): Promise<Batch[]> {
  const { status, matchesTotal, matchesWritten = matchesTotal } = tournament;
  const format = FORMATS[plan.format];
  // A tournament of one batch may have a million results, and none of them decides who plays.
  let originals: Original[] | undefined;
  const played = { batches: [] as Batch[], results: new CrossTable(countEntries(plan)), isOver: false };
  while (status === 'finished' || countDrawn(played.batches) < matchesWritten) {
    const batch = format.nextBatch(plan, played);
    if (batch === null) break;
    played.batches.push(batch);
    if (format.isBalanced && countDrawn(played.batches) >= format.size(plan, played.batches)) break;
    originals ??= await readOriginals(context, tournament, indexes);
    const results = originals.splice(0, batch.size);
    if (results.length < batch.size) break;
    for (const result of results) played.results.add(result.seats, result);
    // Results that are not this batch's would leave a knockout's pairing undecided for ever.
    if (format.pairings && batch.fixtures.some(({ entries: [a, b] }) => played.results.met(a, b) === 0))
      break;
  }
  return played.batches;
}

/** Each match's first result, in the order in which the matches were written. */
async function readOriginals(
  context: VerifyContext,
  { id }: ArchivedTournament,
  indexes: ReadonlyMap<number, number>,
): Promise<Original[]> {
  const originals = new Map<number, Original & { rejudge: number }>();
  // A line that cannot be read is reported when the results are replayed.
  const quietly = { ...context, problems: new Problems() };
  for (const path of [PATHS.matches(id), PATHS.replaced(id)]) {
    await readResults(
      quietly,
      path,
      ({ match, entries, rejudge = Infinity, record: { winner, ranks, scores } }) => {
        const seats = entries.flatMap((entry) => indexes.get(entry) ?? []);
        if (seats.length === entries.length && rejudge <= (originals.get(match)?.rejudge ?? Infinity))
          originals.set(match, { seats, winner, ranks, scores, rejudge });
      },
    );
  }
  return [...originals].sort(([a], [b]) => a - b).map(([, original]) => original);
}
