import type { Seat } from '#core/game/game.ts';
import { faultySeat, type MatchRecord } from '#core/match/record.ts';
import { compare } from '#core/ranking/comparison.ts';
import { plural } from '#core/text/text.ts';

/** Side 0 is A, which has seat 0 in the first match and in every other one after it. */
const seatOf = (side: number, index: number): Seat => ((side + index) % 2) as Seat;

export function summarize(matches: readonly MatchRecord[], seed: number): string {
  const { players } = matches[0];
  const names = players[0] === players[1] ? [`${players[0]} (A)`, `${players[1]} (B)`] : players;
  const wins = [0, 1].map(
    (side) => matches.filter(({ winner }, index) => winner === seatOf(side, index)).length,
  );
  const endings = [...Map.groupBy(matches, ({ reason }) => reason)].map(
    ([reason, { length }]) => `${length} ${reason}`,
  );
  const [medianLength, longest] = medianAndMost(matches.map(({ moves }) => moves.length));

  const times = [0, 1].map((side) => {
    const decisions = matches.flatMap(({ cpuMs, seats }, index) =>
      cpuMs.filter((_, at) => seats[at] === seatOf(side, index)),
    );
    if (decisions.length === 0) return `${names[side]}: none`;
    const [median, slowest] = medianAndMost(decisions).map((ms) => ms.toFixed(ms < 10 ? 2 : 0));
    return `${names[side]}: median ${median} ms, slowest ${slowest} ms`;
  });

  const faults = [0, 1].flatMap((side) => {
    const { length } = matches.filter((record, index) => faultySeat(record) === seatOf(side, index));
    return length === 0
      ? []
      : [
          [
            'Faults',
            `${names[side]} lost ${plural(length, 'match', 'matches')} by a fault, explained above. Mend that first.`,
          ],
        ];
  });

  const rows = [
    [
      'Score',
      `${names[0]} ${wins[0]} - ${wins[1]} ${names[1]}, ${plural(matches.length - wins[0] - wins[1], 'draw')}`,
    ],
    ['Endings', endings.join(', ')],
    ['Length', `median ${plural(medianLength, 'turn')}, longest ${longest}`],
    ['Decisions', times[0]],
    ['', times[1]],
    ...faults,
    ...verdict(matches, names, faults.length > 0),
    ['Seed', String(seed)],
  ];
  return rows.map(([label, text]) => label.padEnd(11) + text).join('\n');
}

function verdict(matches: readonly MatchRecord[], [a, b]: readonly string[], hasFaults: boolean): string[][] {
  const { distinct, score, interval, verdict } = compare(
    matches.map((record, index) => ({ record, seat: seatOf(0, index) })),
  );
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  const words = {
    stronger: `${a} is stronger than ${b}.`,
    weaker: `${a} is weaker than ${b}.`,
    'too-close': hasFaults
      ? 'None, until the faults are mended.'
      : `Too close to call. Try more ${distinct < matches.length ? 'varied matches, with --openings 50' : 'matches'}.`,
  };
  return [
    ['Distinct', `${distinct} of ${plural(matches.length, 'match', 'matches')}`],
    ['Verdict', words[verdict]],
    [
      '',
      `${a} scores ${percent(score)} of the distinct ones (95% confidence interval: ${interval.map(percent).join(' to ')})`,
    ],
  ];
}

function medianAndMost(values: number[]): [number, number] {
  const sorted = values.toSorted((a, b) => a - b);
  const last = sorted.length - 1;
  return [(sorted[last >> 1] + sorted[(last + 1) >> 1]) / 2, sorted[last]];
}
