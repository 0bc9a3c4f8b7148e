// What a match costs in Python, against the same one in TypeScript, among twelve strategies that answer at once.
import { expect, onTestFinished, test } from 'vitest';
import { makeMatchSettings } from '#core/match/settings.ts';
import { loadGame, loadOwnGame } from '#games/load.ts';
import { compileStrategy } from '#sandbox/compile.ts';
import { findInterpreter } from '#sandbox/languages/python/image.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { descendants } from '../test/support/processes.ts';
import { fileOf } from '../test/support/table.ts';
import { cpuMs, hardware, memoryMb, report, sum } from './support.ts';

const TEAMS = 12;
const INSTANT = [
  fileOf('def decide_play(state): return state.legal_moves()[0]', 'a.py'),
  fileOf('export const decidePlay = (state) => state.legalMoves()[0];', 'a.ts'),
];

const children = () => descendants(process.pid, 'child.cjs');
/** Every thread of the referee and of its children, living or ended. */
const allCpuMs = () => sum([process.pid, ...children()].map(cpuMs));

/** Gives a function that plays each team against the one so many places after it, and gives the CPU time of that. */
async function fieldOf(game, file) {
  const teams = [];
  while (teams.length < TEAMS) teams.push({ name: 'A', strategy: await compileStrategy(file) });
  const sandbox = new Sandbox({ jobs: 1 });
  onTestFinished(() => sandbox.close());
  const plan = { settings: makeMatchSettings(game.game), seed: 1, secret: 'ab'.repeat(16) };
  return async (gap) => {
    const before = allCpuMs();
    for (const [index, team] of teams.entries()) {
      const { detail, moves } = await sandbox.play(game, [team, teams[(index + gap) % TEAMS]], plan);
      expect([detail, moves.length > 0]).toEqual(['', true]);
    }
    return allCpuMs() - before;
  };
}

/** Each language's CPU time for a match, in each round. They take turns, since the machine's speed changes. */
async function measure(game, rounds) {
  // Python's image is made once on a machine, so that is not counted.
  await findInterpreter();
  const fields = [await fieldOf(game, INSTANT[0]), await fieldOf(game, INSTANT[1])];
  const costs = fields.map(() => []);
  for (let gap = 1; gap <= rounds; gap++)
    for (const [language, play] of fields.entries()) costs[language].push((await play(gap)) / TEAMS);
  return costs;
}

function compare(what, costs) {
  const [python, typescript] = costs.map((each) => sum(each) / each.length);
  report(
    what,
    `${(python / typescript).toFixed(1)} x`,
    `${python.toFixed(1)} ms against ${typescript.toFixed(1)}`,
  );
}
const afterFirst = (costs) => costs.map((each) => each.slice(1));

test('a round-robin of tic-tac-toe', async () => {
  const costs = await measure(await loadGame('tictactoe'), TEAMS - 1);
  compare("Python's cost in tic-tac-toe, with the children's starts", costs);
  compare('The same, once they are running', afterFirst(costs));
  const pythons = descendants(process.pid, 'python-');
  const others = children().filter((pid) => !pythons.includes(pid));
  const [large, small] = [pythons, others].map((pids) => (sum(pids.map(memoryMb)) / pids.length).toFixed(0));
  report("A Python child's memory", `${large} MB`, `against ${small}, on ${hardware()}`);
});

test("a prisoner's dilemma of 200 turns", async () => {
  const costs = await measure(await loadOwnGame('examples/dilemma'), 3);
  compare("Python's cost in 200 turns, once the children are running", afterFirst(costs));
});
