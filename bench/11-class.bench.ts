// A class whose strategies answer at once, where the judge is nearly all of the wait.
// Set JOUTE_BASELINE to another checkout's scripts/joute.mjs, to measure that one in the same run.
import { expect, onTestFinished, test } from 'vitest';
import { formOf } from '../test/support/client.ts';
import { serve } from '../test/support/joute.ts';
import { descendants } from '../test/support/processes.ts';
import { scratch } from '../test/support/scratch.ts';
import { cpuMs, memoryMb, report, sum, timed, untilFinished } from './support.ts';

const INSTANT = 'export const decidePlay = (state) => state.legalMoves()[0];';
/** Half a table and half code, as an opening book and a generated evaluation would be. */
const LARGE = [
  `const book = [${Array.from({ length: 125_000 }, (_, index) => 100 + ((index * 7919) % 900))}];`,
  `const rules = [${Array.from({ length: 12_000 }, (_, index) => `(a, b) => (a > ${index} ? a * b : b - ${index})`)}];`,
  'export const decidePlay = (state) => state.legalMoves()[rules[1](0, book[0]) % 1];',
].join('\n');

/** A child may be replaced between being listed and being read. */
function total(read, pids) {
  return sum(
    pids.map((pid) => {
      try {
        return read(pid);
      } catch {
        return 0;
      }
    }),
  );
}

/** As a user starts it. Its answers are not checked against this version's document, since it may be an older Joute. */
async function start(bin) {
  const site = await serve({ data: scratch(), words: ['--jobs', 1], node: [], ...(bin && { bin }) });
  onTestFinished(() => site.stop());
  async function post(path, body, token = site.token) {
    const isForm = body instanceof FormData;
    const headers = {
      Authorization: `Bearer ${token}`,
      ...(!isForm && { 'Content-Type': 'application/json' }),
    };
    const response = await fetch(`${site.url}/api/v1${path}`, {
      method: 'POST',
      headers,
      body: isForm ? body : JSON.stringify(body),
    });
    expect(response.status).toBeLessThan(300);
    return response.json();
  }
  const everything = () => [site.child.pid, ...descendants(site.child.pid)];
  const children = () => descendants(site.child.pid, 'child.cjs');
  const judges = () => [...descendants(site.child.pid, 'worker.js'), ...children()];
  let contests = 0;

  /** The time and the CPU time for each match, and the peak memory of the worker with its children. */
  return async function measure(teams, matchesPerPairing, source) {
    const slug = `class-${++contests}`;
    await post('/contests', {
      slug,
      name: slug,
      game: 'tictactoe',
      settings: { practice: false, maxTurns: 2, matchesPerPairing },
    });
    for (let team = 0; team < teams; team++) {
      const { token } = await post(`/contests/${slug}/teams`, { name: `Team ${team}` });
      const { id } = await post(`/contests/${slug}/submissions`, formOf({ 'a.ts': source }), token);
      const read = () =>
        fetch(`${site.url}/api/v1/submissions/${id}`, { headers: { Authorization: `Bearer ${token}` } }).then(
          (answer) => answer.json(),
        );
      await expect
        .poll(async () => (await read()).status, { timeout: 60_000, interval: 50 })
        .toBe('accepted');
    }
    const before = [everything, children].map((pids) => total(cpuMs, pids()));
    const matches = ((teams * (teams - 1)) / 2) * matchesPerPairing;
    let peakMb = 0;
    const watch = setInterval(() => {
      peakMb = Math.max(peakMb, total(memoryMb, judges()));
    }, 3000);
    const ms = await timed(async () =>
      untilFinished(site, (await post(`/contests/${slug}/tournaments`, { kind: 'friday' })).id),
    );
    clearInterval(watch);
    return {
      ms: ms / matches,
      cpuMs: (total(cpuMs, everything()) - before[0]) / matches,
      // It means something only if no child has been replaced.
      childrenMs: (total(cpuMs, children()) - before[1]) / matches,
      peakMb,
    };
  };
}

const describe = ({ ms, cpuMs, peakMb }) =>
  `${ms.toFixed(1)} ms (${cpuMs.toFixed(1)} of CPU, ${peakMb.toFixed(0)} MB)`;

test('the fixed cost of a match between two teams', async () => {
  const sides = [];
  for (const bin of [undefined, ...(process.env.JOUTE_BASELINE ? [process.env.JOUTE_BASELINE] : [])]) {
    const measure = await start(bin);
    await measure(2, 500, INSTANT);
    sides.push({ measure, runs: [] });
  }
  // The sides take turns, since the machine's speed changes from one minute to the next.
  for (let round = 0; round < 4; round++) {
    for (const { measure, runs } of round % 2 === 0 ? sides : sides.toReversed())
      runs.push(await measure(2, 500, INSTANT));
  }
  const costs = sides.map(({ runs }) =>
    Object.fromEntries(
      Object.keys(runs[0]).map((key) => [key, sum(runs.map((run) => run[key])) / runs.length]),
    ),
  );
  report('A match between two teams', `${costs[0].ms.toFixed(1)} ms`, costs.map(describe).join(' against '));
  report("Its children's CPU time", `${costs[0].childrenMs.toFixed(1)} ms`);
});

test.each([
  ['instant strategies', INSTANT, 1000],
  ['strategies of 1 MB', LARGE, 300],
])('30 teams against two, with %s', async (name, source, duels) => {
  const measure = await start();
  await measure(2, duels / 2, source);
  const [two, thirty] = [await measure(2, duels, source), await measure(30, 4, source)];
  report(
    `30 teams against two, with ${name}`,
    `${(thirty.ms / two.ms).toFixed(2)} x`,
    `${describe(thirty)} against ${describe(two)}`,
  );
});
