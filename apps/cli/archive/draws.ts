// A round was drawn from the results as they stood. So it is drawn again from those, and not from a later rejudge's.
import type { Result } from '#core/match/record.ts';
import { type ArchivedTournament, PATHS } from '#core/ranking/archive.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { countDrawn, countEntries, type Draw, type Field } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { Problems } from './problems.ts';
import { readResults, type VerifyContext } from './results.ts';

type Original = Result & { readonly seats: number[] };

/** The draws that the tournament had begun to play. If it has finished, they are all that its format asks for. */
export async function redraw(
  context: VerifyContext,
  tournament: ArchivedTournament,
  field: Field,
  indexes: ReadonlyMap<number, number>,
): Promise<Draw[]> {
  const { status, matchesTotal, matchesWritten = matchesTotal } = tournament;
  const format = FORMATS[field.format];
  const originals = format.isBalanced ? [] : await readOriginals(context, tournament, indexes);
  const played = { draws: [] as Draw[], results: new CrossTable(countEntries(field)), isOver: false };
  while (status === 'finished' || countDrawn(played.draws) < matchesWritten) {
    const draw = format.nextDraw(field, played);
    if (draw === null) break;
    const results = originals.splice(0, draw.size);
    played.draws.push(draw);
    if (results.length < draw.size) break;
    for (const result of results) played.results.add(result.seats, result);
    // Results that are not this draw's would leave a knockout's pairing undecided for ever.
    if (draw.fixtures.some(({ entries: [a, b] }) => played.results.met(a, b) === 0)) break;
  }
  return played.draws;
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
