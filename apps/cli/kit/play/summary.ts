import type { Game } from '#core/game/game.ts';
import { nameOfFault } from '#core/match/faults.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { type ComparedMatch, type Comparison, compare, DistinctPairs } from '#core/ranking/comparison.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { ELO_MARGIN, estimateElo } from '#core/ranking/sequential.ts';
import { t, translateText } from '../../language.ts';
import type { Duel } from './until-sure.ts';

/** Which strategy has each seat in that match, where A is 0. Each moves on by one seat after every match. */
export function sidesOf(seats: number, index: number): number[] {
  return Array.from({ length: seats }, (_, seat) => (seat + seats - (index % seats)) % seats);
}

/** That match of a run between two, as A played it. */
export function compared(record: MatchRecord, index: number): ComparedMatch {
  return { record, isOwn: sidesOf(2, index).map((side) => side === 0) };
}

export function summarize(game: Game, matches: readonly MatchRecord[], seed: number, duel?: Duel): string {
  const { players, format } = matches[0];
  const sides = [...players.keys()];
  const seatOf = (side: number, index: number): number => (side + index) % sides.length;
  const names =
    new Set(players).size < players.length
      ? players.map((name, side) => `${name} (${'ABCDEFGH'[side]})`)
      : players;
  const table = new CrossTable(sides.length);
  for (const [index, record] of matches.entries()) table.add(sidesOf(sides.length, index), record);
  const endings = [...Map.groupBy(matches, nameOfFault)].map(
    ([reason, { length }]) => `${length} ${translateText(reason)}`,
  );
  const [median, longest] = medianAndMost(matches.map(({ moves }) => moves.length));

  const times = sides.map((side) => {
    const decisions = matches.flatMap(({ cpuMs, seats }, index) =>
      cpuMs.filter((_, at) => seats[at] === seatOf(side, index)),
    );
    if (decisions.length === 0) return `${names[side]}: ${t('none')}`;
    const [median, slowest] = medianAndMost(decisions).map((ms) => ms.toFixed(ms < 10 ? 2 : 0));
    return t('{name}: median {median} ms, slowest {slowest} ms', { name: names[side], median, slowest });
  });

  const faults = names.flatMap((name, side) => {
    const { length: count } = matches.filter((record, index) =>
      faultsOf(record).some(({ seat }) => seat === seatOf(side, index)),
    );
    if (count === 0) return [];
    return t(
      '{name} lost {count, plural, one {# match} other {# matches}} by a fault, explained above. Mend that first.',
      { name, count },
    );
  });

  const [a, b] = table.totals;
  const tally = (): string =>
    `${names[0]} ${a.wins} - ${b.wins} ${names[1]}, ${t('{count, plural, one {# draw} other {# draws}}', { count: a.draws })}`;
  const place = (side: number): string =>
    `${names[side]}: ${table.meanPlace(side)?.toFixed(2)}, ${t('with {count, plural, one {# win} other {# wins}}', { count: table.totals[side].wins })}`;
  const rows = [
    ...labelled(game.rankBy ? t('Wins') : t('Score'), sides.length === 2 ? [tally()] : []),
    ...labelled(t('Mean place'), sides.length > 2 ? sides.map(place) : []),
    ...labelled(
      t('Mean score'),
      game.rankBy ? sides.map((side) => `${names[side]}: ${table.meanScore(side)?.toFixed(2)}`) : [],
    ),
    [t('Endings'), endings.join(', ')],
    [
      t('Length'),
      format === 1
        ? t('median {median, plural, one {# turn} other {# turns}}, longest {longest}', { median, longest })
        : t('median {median, plural, one {# move} other {# moves}}, longest {longest}', { median, longest }),
    ],
    ...labelled(t('Decisions'), times),
    ...faults.map((line) => [t('Faults'), line]),
    ...(sides.length === 2 ? verdictRows(game, matches, names, faults.length > 0, duel) : []),
    [t('Seed'), String(seed)],
  ];
  const width = Math.max(10, ...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `${label.padEnd(width)} ${text}`).join('\n');
}

function labelled(label: string, lines: string[]): string[][] {
  return lines.map((line, at) => [at === 0 ? label : '', line]);
}

function verdictRows(
  game: Game,
  matches: readonly MatchRecord[],
  [a, b]: readonly string[],
  hasFaults: boolean,
  duel?: Duel,
): string[][] {
  const pairs = duel?.pairs ?? new DistinctPairs(game);
  if (!duel) for (const match of matches.map(compared)) pairs.add(match);
  const hasRepeats = pairs.size < pairs.played;
  const words = {
    stronger: t('{a} is stronger than {b}.', { a, b }),
    weaker: t('{a} is weaker than {b}.', { a, b }),
    'too-close': duel
      ? t('They are close: less than about {margin} Elo apart.', { margin: ELO_MARGIN })
      : hasFaults
        ? t('None, until the faults are mended.')
        : hasRepeats && !game.hasChance && game.openingTurns > 0
          ? t('Too close to call. Try more varied matches, with --openings 50, or --until-sure.')
          : t('Too close to call. Try more matches, or --until-sure.'),
  };
  const comparison = compare(pairs);
  if (comparison === null) return [[t('Verdict'), words['too-close']]];
  const unsure = [
    t('Not sure yet: too few distinct matches to say.'),
    hasRepeats
      ? t('A repeated match proves nothing new. Allow more --openings, if the game has more.')
      : t('This test asks for more proof than the interval below. Allow more --matches or --openings.'),
  ];
  const lines = duel
    ? [...(duel.verdict === null ? unsure : [words[duel.verdict]]), describeLead(a, pairs)]
    : [words[comparison.verdict], describeScore(a, comparison)];
  const distinct =
    pairs.isByScore && !duel
      ? t('{count, plural, one {# pair} other {# pairs}} of matches, each judged by its total score', {
          count: pairs.size,
        })
      : t('{count} of {total, plural, one {# match} other {# matches}}', {
          count: 2 * pairs.size,
          total: matches.length,
        });
  return [[t('Distinct'), distinct], ...labelled(t('Verdict'), lines)];
}

function describeScore(name: string, { score, interval }: Comparison): string {
  const [share, low, high] = [score, ...interval].map((each) => `${Math.round(100 * each)}%`);
  return t('{name} scores {share} of the distinct ones (95% confidence interval: {low} to {high})', {
    name,
    share,
    low,
    high,
  });
}

function describeLead(name: string, { counts }: DistinctPairs): string {
  const lead = estimateElo(counts);
  const [elo, low, high] = [lead.elo, lead.low, lead.high]
    .map(Math.round)
    .map((each) => `${each > 0 ? '+' : ''}${each}`);
  return t('{name} is at {elo} Elo (95% confidence interval: {low} to {high})', { name, elo, low, high });
}

function medianAndMost(values: number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  return [(sorted[last >> 1] + sorted[(last + 1) >> 1]) / 2, sorted[last]];
}
