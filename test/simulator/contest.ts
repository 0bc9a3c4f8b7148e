// One made-up contest, from its first start to its last page.
import { expect } from 'vitest';
import { verifyArchive } from '../support/archives.ts';
import { diceOf } from './dice.ts';
import { checkAllAnswered, checkExercises } from './exercises.ts';
import { checkLab, countPlayed } from './lab-rules.ts';
import { join, MISHAPS } from './lab-steps.ts';
import { openEveryPage } from './pages.ts';
import { makePlan } from './plan.ts';
import { checkReport } from './reports.ts';
import { checkProcesses, checkResults } from './rules.ts';
import { checkArchive, checkSecrets, checkStreams } from './secrets.ts';
import {
  addReference,
  addStage,
  confirm,
  hide,
  importRoster,
  reveal,
  STEPS,
  signUp,
  start,
  usePreset,
  wait,
} from './steps.ts';
import { eventually, PATH, SLUG, World } from './world.ts';

const STEPS_PER_RUN = 35;
const CHANCES = Object.entries(STEPS).flatMap(([name, [, chances]]) => Array(chances).fill(name));

async function setUp(world, dice) {
  const { game, settings, isSealed, roster, teams, references, preset, ownStages, isHidden } = world.plan;
  await world.start();
  await world.site.post('/contests', { slug: SLUG, name: 'Made up', game, settings, sealed: isSealed });
  if (roster !== 'none') await importRoster(world, dice, teams - 1);
  while (world.teams.length < teams) await signUp(world, dice, roster !== 'none' || dice.chance(0.3));
  for (let count = 0; count < references; count++) await addReference(world, dice);
  if (preset !== null) await usePreset(world, dice, preset);
  for (let count = 0; count < ownStages; count++) await addStage(world, dice);
  if (isHidden) await hide(world, dice);
  world.watch(`${PATH}/events?changes=1`);
  world.watch(`${PATH}/events?show=ladder&changes=1`, world.teams[0].token);
  world.watch(`${PATH}/events?show=ceremony&changes=1`, world.site.token);
  world.watch(`${PATH}/events`);
  return JSON.stringify(world.plan);
}

/** Whatever is waiting can be brought to an end, by what the site offers. */
async function endEverything(world, dice) {
  await hide(world, dice, false);
  world.lab.thaw();
  await eventually(async () => {
    await confirm(world, dice);
    for (const run of await world.tournaments()) {
      const { id, status, sealed, reason } = run;
      if (status === 'paused') await world.attempt('POST', `/tournaments/${id}/resume`);
      // The organizers' page gives the reason why it cannot go on.
      if (status === 'running' && reason !== null) await world.attempt('POST', `/tournaments/${id}/cancel`);
      for (const rejudge of (await world.get(`/tournaments/${id}/rejudges`)).rejudges)
        if (rejudge.status === 'open') await world.attempt('POST', `/rejudges/${rejudge.id}/discard`);
      if (sealed) await reveal(world, dice, run, 99);
    }
    const open = (await world.tournaments()).filter(
      ({ status, sealed }) => sealed || !['finished', 'cancelled'].includes(status),
    );
    expect(open, 'every tournament can be ended').toEqual([]);
  });
  return 'all is over';
}

async function runTheRest(world, dice) {
  const done = [];
  for (const { key } of await world.stages()) {
    if ((await world.tournaments()).some(({ kind, status }) => kind === key && status === 'finished'))
      continue;
    done.push(await start(world, dice, key));
    await wait(world);
    await checkSecrets(world, dice, await checkResults(world));
    await endEverything(world, dice);
  }
  return done.join('; ');
}

/** Random steps often pass over a whole ceremony. So the last stage is played once more, sealed, and revealed place by place. */
async function holdCeremony(world, dice) {
  const { key } = (await world.stages()).at(-1);
  await world.attempt('PATCH', `${PATH}/stages/${key}`, { sealed: true });
  const started = await start(world, dice, key);
  await wait(world);
  for (;;) {
    await checkStreams(world);
    const views = await checkResults(world);
    await checkSecrets(world, dice, views, { asVisitor: true });
    await checkReport(world, dice, views);
    if (views[0]?.status !== 'finished' || !views[0].sealed) break;
    await reveal(world, dice, views[0], views[0].revealed + 1);
  }
  await hide(world, dice, true);
  await checkSecrets(world, dice, await checkResults(world), { asVisitor: true });
  await endEverything(world, dice);
  return started;
}

async function finish(world, dice) {
  await checkStreams(world);
  await checkArchive(world);
  expect(await verifyArchive(world.site, PATH, undefined, world.words), 'the archive verifies').toEqual([]);
  await eventually(async () => {
    const { waiting, stuck } = await world.get('/queue');
    expect({ ...waiting, practice: 0, stuck }, 'no work is left').toEqual({
      checks: 0,
      requests: 0,
      matches: 0,
      practice: 0,
      stuck: 0,
    });
  });
  await checkAllAnswered(world);
  await openEveryPage(world, dice);
  return 'the streams, the archive and the pages';
}

/**
 * Every contest has a machine that joins, and each mishap. Those take the place of starts where there are any, since
 * a contest costs about as much as it has tournaments.
 */
function chooseSteps(seed) {
  const dice = diceOf(seed, -1 - STEPS_PER_RUN);
  const mishaps = Object.entries(MISHAPS);
  const due = [...mishaps];
  const steps = Array.from({ length: STEPS_PER_RUN }, (_, step) => {
    const name = diceOf(seed, -1 - step).pick(CHANCES);
    if (name === 'start' && due.length > 0) return due.splice(dice.below(due.length), 1)[0];
    return name === 'start' && dice.chance(0.4) ? dice.pick(mishaps) : [name, STEPS[name][0]];
  });
  for (const step of [...due, ['join a machine', join]]) steps.splice(dice.between(0, steps.length), 0, step);
  return steps;
}

/** `log` is given a line for each step, before it is checked. It gives how many matches the joined machines played. */
export async function playContest(seed, log) {
  const world = new World(makePlan(seed));
  const steps = [
    ['set up', setUp],
    ...chooseSteps(seed),
    ['end everything', endEverything],
    ['run the other stages', runTheRest],
    ['hold a ceremony', holdCeremony],
    ['look at', finish],
  ];
  try {
    for (const [index, [name, step]] of steps.entries()) {
      const dice = diceOf(seed, 1 + index);
      const line = log.push(`${index}. ${name}`) - 1;
      world.lastRefusal = null;
      const done = await step(world, dice);
      log[line] +=
        `: ${done ?? 'nothing to do'}${world.lastRefusal ? ` (refused: ${world.lastRefusal})` : ''}`;
      if (done === undefined) continue;
      checkProcesses(world);
      await checkLab(world);
      await checkExercises(world);
      const views = await checkResults(world);
      await checkSecrets(world, dice, views);
      await checkReport(world, dice, views);
      if (name === 'wait') await checkStreams(world);
    }
    return await countPlayed(world);
  } catch (error) {
    // A process that has ended explains a failed request better than that request does.
    if (world.site !== undefined) checkProcesses(world);
    throw error;
  } finally {
    await world.stop();
  }
}
