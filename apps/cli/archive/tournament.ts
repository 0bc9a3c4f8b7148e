import { isDeepStrictEqual } from 'node:util';
import { InputError } from '#core/errors.ts';
import type { ParticipantId } from '#core/ids.ts';
import { type ArchivedResult, type ArchivedTournament, PATHS } from '#core/ranking/archive.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { FORMATS, suitsSeats } from '#core/ranking/formats/index.ts';
import { type Entrant, makePlan } from '#core/ranking/formats/planner.ts';
import { withOpenPlaces } from '#core/ranking/open-places.ts';
import { standingsOf } from '#core/ranking/points.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { redrawBatches } from './batches.ts';
import { ExpectedMatches } from './expected-matches.ts';
import { checkQualification } from './qualification.ts';
import { replayResults, type VerifyContext } from './results.ts';

/** A tournament's results, worked out again from its match records. */
export interface RecountedTournament extends Pick<ArchivedTournament, 'id' | 'kind' | 'status' | 'replaced'> {
  readonly matches: number;
  readonly standings: readonly StandingsRow[];
  /** The earlier version of the rules that it was replayed with. */
  readonly rulesFromArchive?: number;
  /** The tournament that its teams came from was rejudged afterwards, or had a disqualification, so who went through is not checked. */
  readonly isRejudgedSince?: true;
}

/** Maps a match's id to its entries and seed, which a rejudge must not change. */
type Setups = Map<number, string>;
type NamedEntrant = Entrant & { readonly id: ParticipantId };

export async function verifyTournament(
  context: VerifyContext,
  tournament: ArchivedTournament,
): Promise<RecountedTournament> {
  const { game, problems } = context;
  const { id, kind, status, replaced, settings, terms, qualification, isFinal } = tournament;
  const note = (what: string): void => problems.note(`Tournament ${id}`, what);
  if (settings.rankBy !== game.rankBy) throw new InputError(`It is not ranked as ${game.name} is.`);
  if (!suitsSeats(terms.format, settings.seats))
    throw new InputError('Its format cannot be played with its number of seats.');
  const entrants = await checkEntries(context, tournament);
  const plan = makePlan({ ...terms, ...qualification }, tournament, entrants);
  const format = FORMATS[terms.format];
  const isSeated = entrants.length >= (format.references === 'opponents' ? 2 : settings.seats);
  const isPlayable = isSeated && plan.seeding.length > 0;
  if (format.references === 'none' && plan.references.length > 0)
    throw new InputError('Its format takes no references.');
  if (format.references !== 'opponents' && tournament.house.length > 0)
    throw new InputError('Its format takes no house strategies.');

  const indexes = new Map(entrants.map((entry, index) => [entry.id, index]));
  const batches = isPlayable ? await redrawBatches(context, tournament, plan, indexes) : [];
  const total = isPlayable ? format.size(plan, batches) : 0;
  const expected = new ExpectedMatches(game, tournament, plan, batches);
  const isDisqualified = (entry: number): boolean =>
    context.manifest.teams.some((team) => team.disqualified && team.id === entrants[entry].teamId);
  const table = new CrossTable(entrants.length, [...entrants.keys()].filter(isDisqualified));
  const setups: Setups = new Map();
  await replayResults(context, tournament, PATHS.matches(id), (result) => {
    const seats = result.entries.map((entry) => indexes.get(entry) ?? -1);
    if (
      seats.includes(-1) ||
      // In a gauntlet, one opponent has all the other seats.
      new Set(seats).size !== (format.references === 'opponents' ? 2 : result.record.players.length) ||
      seats.length !== settings.seats
    )
      throw new InputError('It is not between different entries of the tournament, one to a seat.');
    if (setups.has(result.match)) throw new InputError('It is there twice.');
    setups.set(result.match, setupOf(result));
    table.add(seats, result.record);
    expected.tick(seats, result.record);
  });
  await checkReplaced(context, tournament, setups);

  if (setups.size !== tournament.matchesDone || total !== tournament.matchesTotal)
    note(
      `It has ${setups.size} matches of ${total}, and claims ${tournament.matchesDone} of ${tournament.matchesTotal}.`,
    );
  for (const { entries: table, played, due } of status === 'finished' ? expected.unplayed() : [])
    note(
      `${table.map((entry) => entrants[entry].name).join(' and ')} have ${played} of their ${due} matches.`,
    );

  const ranking = { plan, entrants, settings, listsBySeed: terms.listsBySeed, isFinal, status };
  const played = { batches, results: table };
  const ranked = standingsOf(ranking, played);
  // Before format 3, an unfinished bracket ranked first all who were still in.
  const standings = context.manifest.format < 3 ? ranked : withOpenPlaces(ranked, ranking, played);
  // An archive's rows have no ids.
  const rows = standings.map(({ teamId: _, ...row }) => row);
  const isRejudgedSince = checkQualification(context, tournament);
  for (let row = 0; row < Math.max(standings.length, tournament.standings.length); row++) {
    const [published, due] = [tournament.standings[row], rows[row]];
    if (!isDeepStrictEqual(published, due))
      note(
        `Row ${row + 1} of the standings is ${describeRow(published)}, but the records give ${describeRow(due)}.`,
      );
  }
  return {
    id,
    kind,
    status,
    replaced,
    matches: setups.size,
    standings,
    ...(isRejudgedSince && { isRejudgedSince }),
  };
}

/** Checks each entry's source against its checksum, and returns whose they are. A reference's source is private. */
async function checkEntries(
  { archive, manifest, problems }: VerifyContext,
  { id, entries, house }: ArchivedTournament,
): Promise<NamedEntrant[]> {
  const entrants: NamedEntrant[] = [];
  for (const entry of entries) {
    const reference = manifest.references.find((each) => each.id === entry.teamId);
    if (reference !== undefined) {
      entrants.push({ ...entry, name: reference.name, isReference: true });
      continue;
    }
    const team = manifest.teams.find((each) => each.id === entry.teamId);
    if (team === undefined) throw new InputError(`Entry ${entry.id} belongs to no team of the contest.`);
    // In format 1 every entry is one TypeScript file, whatever its team called it.
    const path = PATHS.source(id, team.number, manifest.format === 1 ? '.ts' : entry.fileName);
    await problems.during(`Tournament ${id}`, async () => {
      if ((await archive.sha256(path)) !== entry.sha256)
        throw new InputError(`${path} is not the file that ${team.name} entered.`);
    });
    entrants.push({ ...entry, name: team.name, isReference: false });
  }
  return [...entrants, ...house.map((strategy) => ({ ...strategy, teamId: null, isReference: true }))];
}

async function checkReplaced(
  context: VerifyContext,
  tournament: ArchivedTournament,
  setups: Setups,
): Promise<void> {
  const found = new Map<number | undefined, Set<number>>(
    tournament.rejudges.map(({ id }) => [id, new Set()]),
  );
  await replayResults(context, tournament, PATHS.replaced(tournament.id), (result) => {
    const matches = found.get(result.rejudge);
    if (matches === undefined) throw new InputError('It belongs to no rejudge of the tournament.');
    if (matches.has(result.match)) throw new InputError('It is there twice.');
    matches.add(result.match);
    if (setups.get(result.match) !== setupOf(result))
      throw new InputError('No match with its entries and seed took its place.');
  });
  for (const { id, matches } of tournament.rejudges) {
    const size = found.get(id)?.size;
    if (size !== matches)
      context.problems.note(
        `Tournament ${tournament.id}`,
        `Rejudge ${id} has ${size} of its ${matches} replaced results.`,
      );
  }
}

function setupOf({ entries, record }: ArchivedResult): string {
  return `${entries} ${record.seed} ${record.secret}`;
}

function describeRow(row: StandingsRow | undefined): string {
  if (row === undefined) return 'nothing';
  const { rank, team, wins, draws, losses } = row;
  const more = (['score', 'place', 'pairingPoints', 'buchholz', 'rating', 'points'] as const).map((name) =>
    name in row ? `, ${name} ${row[name]}` : '',
  );
  const standing = rank !== null ? `rank ${rank}` : row.disqualified ? 'disqualified' : 'a reference';
  return `${team} (${standing}, won ${wins}, drew ${draws}, lost ${losses}${more.join('')})`;
}
