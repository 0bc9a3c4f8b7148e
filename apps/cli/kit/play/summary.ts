import type { Game } from '#core/game/game.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { compare } from '#core/ranking/comparison.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { counted, told } from '../../language.ts';
import type { Duel } from './until-sure.ts';

/** Which strategy has each seat in that match, where A is 0. Each moves on by one seat after every match. */
export function sidesOf(seats: number, index: number): number[] {
  return Array.from({ length: seats }, (_, seat) => (seat + seats - (index % seats)) % seats);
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
  const endings = [...Map.groupBy(matches, ({ reason }) => reason)].map(
    ([reason, { length }]) => `${length} ${told(reason)}`,
  );
  const [medianLength, longest] = medianAndMost(matches.map(({ moves }) => moves.length));

  const times = sides.map((side) => {
    const decisions = matches.flatMap(({ cpuMs, seats }, index) =>
      cpuMs.filter((_, at) => seats[at] === seatOf(side, index)),
    );
    if (decisions.length === 0) return `${names[side]}: ${told('none')}`;
    const [median, slowest] = medianAndMost(decisions).map((ms) => ms.toFixed(ms < 10 ? 2 : 0));
    return `${names[side]}: median ${median} ms, slowest ${slowest} ms`;
  });

  const faults = sides.flatMap((side) => {
    const { length } = matches.filter((record, index) =>
      faultsOf(record).some(({ seat }) => seat === seatOf(side, index)),
    );
    return length === 0
      ? []
      : [
          [
            'Faults',
            `${names[side]} lost ${counted(length, 'match', 'matches')} by a fault, explained above. Mend that first.`,
          ],
        ];
  });

  const labelled = (label: string, lines: string[]): string[][] =>
    lines.map((line, at) => [at === 0 ? label : '', line]);
  const [a, b] = table.totals;
  const rows = [
    ...(b && sides.length === 2
      ? [
          [
            game.rankBy ? 'Wins' : 'Score',
            `${names[0]} ${a.wins} - ${b.wins} ${names[1]}, ${counted(a.draws, 'draw')}`,
          ],
        ]
      : []),
    ...labelled(
      'Mean place',
      sides.length > 2
        ? sides.map(
            (side) =>
              `${names[side]}: ${table.meanPlace(side)?.toFixed(2)}, ${told('with')} ${counted(table.totals[side].wins, 'win')}`,
          )
        : [],
    ),
    ...labelled(
      'Mean score',
      game.rankBy ? sides.map((side) => `${names[side]}: ${table.meanScore(side)?.toFixed(2)}`) : [],
    ),
    ['Endings', endings.join(', ')],
    ['Length', `median ${counted(medianLength, format === 1 ? 'turn' : 'move')}, longest ${longest}`],
    ...labelled('Decisions', times),
    ...faults,
    ...(duel
      ? [['Distinct', outOf(duel.distinct, matches)], ...labelled('Verdict', duel.describe(names))]
      : sides.length === 2
        ? verdict(game, matches, names, faults.length > 0)
        : []),
    ['Seed', String(seed)],
  ];
  const width = Math.max(10, ...rows.map(([label]) => told(label).length));
  return rows.map(([label, text]) => `${told(label).padEnd(width)} ${told(text)}`).join('\n');
}

function verdict(
  game: Game,
  matches: readonly MatchRecord[],
  [a, b]: readonly string[],
  hasFaults: boolean,
): string[][] {
  const { distinct, score, interval, verdict } = compare(
    matches.map((record, index) => ({ record, isOwn: sidesOf(2, index).map((side) => side === 0) })),
    { rankBy: game.rankBy },
  );
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const words = {
    stronger: `${a} is stronger than ${b}.`,
    weaker: `${a} is weaker than ${b}.`,
    'too-close': hasFaults
      ? 'None, until the faults are mended.'
      : distinct < matches.length && !game.hasChance && game.openingTurns > 0
        ? 'Too close to call. Try more varied matches, with --openings 50, or --until-sure.'
        : 'Too close to call. Try more matches, or --until-sure.',
  };
  return [
    [
      'Distinct',
      game.rankBy === 'score'
        ? `${counted(distinct, 'pair')} of matches, each judged by its total score`
        : outOf(distinct, matches),
    ],
    ['Verdict', words[verdict]],
    [
      '',
      `${a} scores ${percent(score)} of the distinct ones (95% confidence interval: ${percent(interval[0])} to ${percent(interval[1])})`,
    ],
  ];
}

function outOf(count: number, { length }: readonly MatchRecord[]): string {
  return `${count} ${told('of')} ${counted(length, 'match', 'matches')}`;
}

function medianAndMost(values: number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  return [(sorted[last >> 1] + sorted[(last + 1) >> 1]) / 2, sorted[last]];
}
