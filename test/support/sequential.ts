import { seededRandom } from '#core/random.ts';
import { SHARES } from '#core/ranking/comparison.ts';
import { estimateElo, SequentialTest } from '#core/ranking/sequential.ts';

/** Runs the sequential test on made-up pairs. `bias` is the share of pairs whose opening decides both matches. */
export function simulateTests({ elo, drawShare = 0, bias = 0, runs }) {
  const random = seededRandom(1, elo);
  const mean = 0.5 + (1 / (1 + 10 ** (-elo / 400)) - 0.5) / (1 - bias);
  const match = () => {
    const luck = random();
    return luck < drawShare ? 0.5 : Number(luck < mean + drawShare / 2);
  };
  const counts = { stronger: 0, weaker: 0, close: 0, covered: 0, matches: 0 };
  for (let run = 0; run < runs; run++) {
    const sequence = new SequentialTest();
    const pairs = SHARES.map(() => 0);
    let verdict = null;
    for (; verdict === null; counts.matches += 2) {
      pairs[SHARES.indexOf(random() < bias ? 0.5 : (match() + match()) / 2)]++;
      verdict = sequence.judge(pairs);
    }
    const { low, high } = estimateElo(pairs);
    counts[verdict === 'too-close' ? 'close' : verdict]++;
    counts.covered += Number(low <= elo && elo <= high);
  }
  return Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, count / runs]));
}
