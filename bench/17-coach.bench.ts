import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeLevelOpenings } from '#core/match/openings.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { everySeat, makeMatchSettings } from '#core/match/settings.ts';
import { loadGame } from '#games/load.ts';
import { findMistake } from '#sandbox/coach/coach.ts';
import { houseStrategy } from '#sandbox/house.ts';
import { contender, table } from '../test/support/table.ts';
import { median, report, sum } from './support.ts';

const stretches = [];
const { sandbox } = table({ onDecision: (cpuMs) => stretches.push(cpuMs) });

const sideOf = async (game, name) =>
  name === 'starter'
    ? contender(readFileSync(`${game.folder}/starter.ts`, 'utf8'))
    : { name, strategy: await houseStrategy(game, name), shownMoveMs: 20 };

/** Plays `own` against `rival` from each seat in turn, and has the coach look at the matches that it did not win. */
async function coach(what, game, own, rival, matches, { hasOpenings, ...chosen } = {}) {
  const settings = makeMatchSettings(game.game, chosen);
  const sides = [await sideOf(game, own), await sideOf(game, rival)];
  const looks = [];
  for (let seed = 0; seed < matches; seed++) {
    const seat = seed % settings.seats;
    const [opening] = hasOpenings ? makeLevelOpenings(game.game, settings, 1, seed) : [];
    const players = everySeat(settings).map((each) => sides[Number(each !== seat)]);
    const record = await sandbox.play(game, players, {
      settings,
      seed,
      opening,
      secret: secretOfDeal(seed, 0),
    });
    if (record.winner === seat && settings.seats > 1) continue;
    stretches.length = 0;
    const mistake = await findMistake(sandbox, game, record, [seat]);
    looks.push({ mistake, cpuMs: sum(stretches), longestMs: Math.max(...stretches) });
  }
  expect(looks).not.toEqual([]);
  const mistakes = looks.flatMap(({ mistake }) => mistake ?? []);
  const most = (name) => Math.round(Math.max(...looks.map((look) => look[name])));
  report(
    `Coach: ${what}`,
    `${mistakes.length} of ${looks.length}`,
    `median ${Math.round(median(looks.map(({ cpuMs }) => cpuMs)))} ms, most ${most('cpuMs')} ms, ${most('longestMs')} ms without a pause`,
  );
  return mistakes;
}

test.each([
  ['the standard start', 4, false],
  ['openings', 12, true],
])("Wall-e's starter, from %s", async (start, matches, hasOpenings) => {
  const walle = await loadGame('walle');
  const mistakes = await coach(`Wall-e from ${start}`, walle, 'starter', 'BasicIA', matches, { hasOpenings });
  const master = await sideOf(walle, 'MasterIA');
  const settings = makeMatchSettings(walle.game);
  for (const move of ['played', 'better']) {
    let wins = 0;
    for (const [seed, mistake] of mistakes.entries()) {
      const opening = [...mistake.moves, mistake[move]];
      const { winner } = await sandbox.play(walle, [master, master], { settings, seed, opening });
      wins += Number(winner === mistake.seat);
    }
    report(`MasterIA wins from the move "${move}"`, `${wins} of ${mistakes.length}`);
  }
});

test.each([
  ['tictactoe', 'random', 'minimax', 6],
  ['quoridor', 'starter', 'BasicIA', 4],
  ['dobutsu', 'random', 'minimax', 4],
  ['chess', 'random', 'starter', 4],
  ['snakes', 'random', 'Viper', 3],
  ['leduc', 'random', 'Honest', 4],
  ['2048', 'Corner', 'Corner', 3],
])('%s', async (id, own, rival, matches) => {
  await coach(`${id}, ${own} against ${rival}`, await loadGame(id), own, rival, matches);
});

test('the longest match', async () => {
  await coach('10,000 hands of Leduc', await loadGame('leduc'), 'Caller', 'Honest', 1, {
    rules: { hands: 10_000 },
  });
});

test('slow rules', async () => {
  const walle = await loadGame('walle');
  const script = `((game) => ({ ...game, rules(settings) {
    const rules = game.rules(settings);
    return { ...rules, advantage(position, seat) {
      for (let again = 0; again < 200; again++) rules.advantage(position, seat);
      return rules.advantage(position, seat);
    } };
  } }))(${walle.script})`;
  await coach('Wall-e with a slow evaluation', { ...walle, script }, 'starter', 'BasicIA', 1);
});
