// A team keeps its mistakes, and its uploads and tries answer them.
import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';
import { formOf } from '../support/client.ts';
import { makeUpload } from './strategies.ts';
import { eventually, PATH } from './world.ts';

/** The coach gives way to tournaments and may find nothing, so it is given only a few chances. */
async function findMistake(world, dice) {
  const entrants = (await world.get(`${PATH}/overview`)).teams.filter(({ entry }) => entry !== null);
  for (let looks = 0; looks < 10; looks++) {
    let isWorking = false;
    for (const { id, entry } of entrants) {
      const team = world.teams.find((each) => each.id === id);
      const report = await world.attempt('GET', `/submissions/${entry.id}/report`, undefined, team.token);
      if (report?.mistakes.length > 0) return { team, upload: entry.id, mistake: dice.pick(report.mistakes) };
      isWorking ||= report?.status === 'working';
    }
    if (!isWorking) return;
    await setTimeout(500);
  }
}

export async function keepExercise(world, dice) {
  const found = await findMistake(world, dice);
  if (found === undefined) return;
  const { team, upload, mistake } = found;
  const keep = ({ token }) =>
    world.attempt('POST', `/submissions/${upload}/exercises`, { from: mistake.replay.from }, token);
  expect(
    await keep(world.teams.find((each) => each !== team)),
    "a rival keeps a team's mistake",
  ).toBeUndefined();
  const exercise = await keep(team);
  if (exercise === undefined) return `${team.id}`;
  expect(await keep(team), 'a position is kept once').toEqual(exercise);
  expect(exercise).toMatchObject({ seat: mistake.seat, turn: mistake.turn, position: mistake.position });
  expect(exercise.record.players.join(''), 'an exercise names nobody').toBe('');
  team.exercises ??= new Map();
  team.exercises.set(exercise.id, exercise);

  const [name, content] = makeUpload(dice, world.plan, team.mark);
  const tried = await world.attempt(
    'POST',
    `${PATH}/tries?house=random`,
    formOf({ [name]: content }),
    team.token,
  );
  if (tried !== undefined) world.friendly = tried.key;
  if (team.exercises.size === 1 || dice.chance(0.7)) return `${team.id} keeps #${exercise.id}`;
  const [oldest] = team.exercises.keys();
  await world.attempt('DELETE', `/exercises/${oldest}`, undefined, team.token);
  team.exercises.delete(oldest);
  return `${team.id} keeps #${exercise.id}, and removes #${oldest}`;
}

/** The simulator's strategies play only listed moves, so an answer is right exactly when it is among the good ones. */
function checkAnswers(world, subject, { exercises }) {
  for (const { id, good, answer } of exercises.filter((each) => each.answer !== null)) {
    const about = `${subject}, exercise ${id}`;
    expect(answer.isRight, about).toBe(good.includes(answer.move));
    expect(answer.move === null, about).toBe(answer.fault !== null);
    // An erasure has a fault asked again.
    if (answer.fault !== null) continue;
    expect(world.answers.get(about) ?? answer, `${about} is answered once`).toEqual(answer);
    world.answers.set(about, answer);
  }
}

const keepers = (world) => world.teams.filter(({ exercises }) => exercises !== undefined);
export const pathsOfAnswers = (world) => [
  ...keepers(world).map(({ uploads }) => `/submissions/${uploads.at(-1).id}/exercises`),
  ...(world.friendly ? [`/friendlies/${world.friendly}/exercises`] : []),
];

/** Nothing changes an exercise, but that its rules become old. */
export async function checkExercises(world) {
  for (const path of pathsOfAnswers(world)) checkAnswers(world, path, await world.get(path));
  if (world.isHidden || !(await world.get(PATH)).settings.coach) return;
  for (const { id, token, exercises } of keepers(world))
    expect((await world.get(`${PATH}/exercises`, token)).exercises, `${id}'s exercises`).toEqual([
      ...exercises.values(),
    ]);
}

/** Once no tournament holds the workers, whatever can be asked is answered. */
export async function checkAllAnswered(world) {
  for (const path of pathsOfAnswers(world))
    await eventually(async () => expect((await world.get(path)).status, path).toBe('ready'));
  await checkExercises(world);
}
