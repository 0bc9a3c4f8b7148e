// What people do. Each step gives a few words about what it did, or nothing if there was nothing to do it to.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { formOf } from '../support/client.ts';
import { joute } from '../support/joute.ts';
import { descendants, isLinux } from '../support/processes.ts';
import { scratch } from '../support/scratch.ts';
import { RAR, zipOf } from '../support/zips.ts';
import { keepExercise } from './exercises.ts';
import { makeStage } from './plan.ts';
import { checkProcesses, checkProject, checkUpload, noteRuns } from './rules.ts';
import { makeUpload } from './strategies.ts';
import { eventually, PATH, SLUG } from './world.ts';

export const REASON = 'PRIVATE-REASON';
const ACTIVE = ['preparing', 'running', 'paused'];
const letters = (number) => [...String(number)].map((digit) => 'bcdfghjklm'[digit]).join('');

function newTeam(world, { id, token, number }, more) {
  const team = {
    id,
    token,
    number,
    mark: `${id}.`,
    students: [],
    withdrawn: false,
    disqualified: false,
    deadline: null,
    adjustments: [],
    uploads: [],
    ...more,
  };
  world.teams.push(team);
  return team;
}

const REFUSED = [
  ['broken.ts', '{'],
  ['packed.rar', RAR],
  ['packed.zip', RAR],
];

async function send(world, dice, team) {
  const author = team.students.find(({ isErased }) => !isErased)?.name.replace(/\W+/g, '_');
  const [name, content] = dice.chance(0.08)
    ? REFUSED[team.id % REFUSED.length]
    : makeUpload(dice, world.plan, team.mark, author);
  const upload = await world.attempt('POST', `${PATH}/submissions`, formOf({ [name]: content }), team.token);
  await checkUpload(world, team, upload);
  if (upload && content === RAR)
    expect((await world.call('GET', `/submissions/${upload.id}/project`)).ok, 'no RAR is opened').toBe(false);
  else if (upload) await checkProject(world, team, upload, content);
  if (upload) team.uploads.push(upload);
  return `${team.id} sends ${name}${upload ? ` as #${upload.id}` : ''}`;
}

const pickRun = async (world, dice, test) => dice.pick((await world.tournaments()).filter(test));

export async function signUp(world, dice, isOrganizer = dice.chance(0.3)) {
  const body = { name: `Crew ${letters(++world.count)}` };
  const made = await world.attempt('POST', `${PATH}/teams`, body, isOrganizer ? undefined : null);
  if (made === undefined) return body.name;
  const team = newTeam(world, made, { confirmed: isOrganizer });
  return `${body.name}${isOrganizer ? ', by an organizer' : ''}; ${dice.chance(0.85) ? await send(world, dice, team) : 'no upload'}`;
}

export async function importRoster(world, dice, size = 1) {
  const isIndividuals = world.plan.roster === 'individuals';
  const rows = Array.from({ length: size }, () => `Class ${letters(++world.count)}`).flatMap((team) =>
    Array.from({ length: isIndividuals ? 1 : dice.between(1, 2) }, () => {
      const code = letters(++world.count);
      return {
        team,
        name: `Zéph${code} O'Quill${code}`,
        email: `quill${code}@example.org`,
        id: `idq${code}`,
      };
    }),
  );
  const lines = rows.map(({ name, email, id, team }) =>
    [name, email, id, ...(isIndividuals ? [] : [team])].join(),
  );
  const file = formOf({
    'class.csv': [`Student,Email,Login${isIndividuals ? '' : ',Team'}`, ...lines].join('\n'),
  });
  const isPublic = isIndividuals && dice.chance(0.5);
  const query = isIndividuals ? `?individuals=1&publicNames=${isPublic}` : '';
  const answer = await world.attempt('POST', `${PATH}/teams/import${query}`, file);
  for (const made of answer.teams) {
    const students = made.members.map((member) => ({ ...member, isPublic, isErased: false }));
    world.names.push(...students);
    await send(world, dice, newTeam(world, made, { confirmed: true, students }));
  }
  expect((await world.get(PATH)).registrationOpen).toBe(false);
  if (dice.chance(0.6)) await world.attempt('PATCH', PATH, { registrationOpen: true });
  return `${size} teams`;
}

export async function addReference(world, dice) {
  const name = `Reference ${letters(dice.below(3))}`;
  const [fileName, content] = makeUpload(dice, world.plan, 'reference.');
  const form = formOf({ [fileName]: content });
  form.append('name', name);
  if (await world.attempt('POST', `${PATH}/references`, form)) world.references.push(name);
  return name;
}

/** A teacher may well name it after its student. */
async function referToEntry(world, dice) {
  const { teams } = await world.get(`${PATH}/overview`);
  const chosen = dice.pick(teams.filter(({ entry }) => entry !== null));
  if (chosen === undefined) return;
  const student = world.teams.find(({ id }) => id === chosen.id).students.find(({ isErased }) => !isErased);
  const name = `By ${student?.isPublic ? student.name : letters(dice.below(3))}`;
  const made = await world.attempt('POST', `${PATH}/references`, { submissionId: chosen.entry.id, name });
  if (made) world.references.push(name);
  return `${name}, of #${chosen.entry.id}`;
}

/** The copy is looked at and deleted, which must leave the original whole. */
async function copyContest(world) {
  const slug = `copy-${letters(++world.count)}`;
  const original = await world.get(PATH);
  const body = { slug, name: 'Next year', copyOf: SLUG };
  if (world.isHidden)
    expect((await world.call('POST', '/contests', { body })).status, 'a copy would show the game').toBe(409);
  const copy = await world.site.post('/contests', { ...body, opening: original.schedule.opening });
  const termsOf = ({ game, settings, stages }) =>
    JSON.stringify({
      game,
      settings,
      stages: stages.map((stage) => ({ ...stage, startsAt: null, deadline: null })),
    })
      // A reference that is named after a student has another name in the copy.
      .replace(/"(By Zéph[^"]*|Reference \d+)"/g, '"a reference"');
  expect(termsOf(copy), 'a copy has the same terms').toBe(termsOf(original));
  const [before, after] = await Promise.all(
    [PATH, `/contests/${slug}`].map((path) => world.get(`${path}/references`)),
  );
  expect(after.references.length, 'a copy has the references').toBe(before.references.length);
  expect(JSON.stringify([copy, after]), 'a copy names a student').not.toMatch(/quill/i);
  expect((await world.get(`/contests/${slug}/overview`)).teams).toEqual([]);
  await world.attempt('DELETE', `/contests/${slug}?confirm=${slug}`);
  return slug;
}

export async function addStage(world, dice) {
  const keys = (await world.stages()).map(({ key }) => key);
  const stage = makeStage(dice, world.plan, letters(++world.count), keys);
  await world.attempt('POST', `${PATH}/stages`, stage);
  return JSON.stringify(stage);
}

export async function usePreset(world, dice, preset = dice.pick(['hackathon', 'league', 'cup'])) {
  const before = await world.get(PATH);
  const answer = await world.attempt('POST', `${PATH}/preset`, { preset, weeks: 2, top: dice.between(2, 5) });
  const added = answer?.stages.filter(
    ({ key, weight }) => weight > 0 && !before.stages.some((stage) => stage.key === key),
  );
  if (before.sealed)
    expect(added?.filter(({ sealed }) => !sealed) ?? [], 'a preset keeps the seal').toEqual([]);
  return preset;
}

export async function hide(world, _dice, isHidden = !world.isHidden) {
  await world.attempt('PATCH', PATH, { schedule: { opening: isHidden ? '2999-01-01T00:00' : null } });
  world.isHidden = isHidden;
  return isHidden ? 'hidden' : 'open';
}

export async function confirm(world, dice) {
  const { teams } = (await world.get(`${PATH}/overview`)).toConfirm;
  const [confirmed, withdrawn] = [[], []];
  for (const { id } of teams) (dice.chance(0.75) ? confirmed : withdrawn).push(id);
  await world.attempt('POST', `${PATH}/teams/confirm`, { confirm: confirmed, withdraw: withdrawn });
  for (const team of world.teams) {
    team.confirmed ||= confirmed.includes(team.id);
    team.withdrawn ||= withdrawn.includes(team.id);
  }
  return `confirms [${confirmed}], withdraws [${withdrawn}]`;
}

/** A stage that has not been run yet is the likelier choice, and one that has is a rerun. */
async function pickStage(world, dice) {
  const [stages, runs] = [await world.stages(), await world.tournaments()];
  const fresh = stages.filter(
    ({ key }) => !runs.some(({ kind, status }) => kind === key && status !== 'cancelled'),
  );
  return dice.pick(fresh.length > 0 && dice.chance(0.7) ? fresh : stages);
}

export async function start(world, dice, key) {
  const kind = key ?? (await pickStage(world, dice))?.key;
  if (kind === undefined) return;
  const attempt = () => world.call('POST', `${PATH}/tournaments`, { body: { kind } });
  let answer = await attempt();
  if (answer.body.error?.code === 'unconfirmed-teams') {
    await confirm(world, dice);
    answer = await attempt();
  }
  await noteRuns(world);
  return `${kind}: ${answer.ok ? `#${answer.body.id}` : answer.body.error.message}`;
}

async function schedule(world, dice) {
  const stage = await pickStage(world, dice);
  if (stage === undefined) return;
  const latestDeed = async () => (await world.get(`${PATH}/audit`)).entries[0];
  if (
    !(await world.attempt('PATCH', `${PATH}/stages/${stage.key}`, { startsAt: new Date(Date.now() + 1000) }))
  )
    return stage.key;
  await eventually(async () =>
    expect((await latestDeed()).actor, 'a scheduled start fires').toBe('schedule'),
  );
  await noteRuns(world);
  return `${stage.key}: ${(await latestDeed()).action}`;
}

/** Whether a tournament goes on that needs nobody. */
export async function goesOn(world) {
  const needsNobody = async ({ id, status, reason }) => {
    if (status !== 'running' && status !== 'preparing') return false;
    return status === 'running'
      ? !world.runs.get(id).isOfOldRules && reason === null
      : (await world.get(`/tournaments/${id}`)).waitingFor.length > 0;
  };
  for (const run of await world.tournaments()) if (await needsNobody(run)) return true;
  return false;
}

export async function wait(world) {
  await eventually(async () => expect(await goesOn(world), 'a tournament goes on').toBe(false));
  return 'for the results';
}

async function control(world, dice, verb, statuses) {
  const run = await pickRun(world, dice, ({ status }) => statuses.includes(status));
  if (run === undefined) return;
  await world.attempt('POST', `/tournaments/${run.id}/${verb}`);
  return `#${run.id}`;
}

export async function reveal(world, dice, run, places = dice.pick([undefined, undefined, 2, 99])) {
  run ??= await pickRun(world, dice, ({ sealed, status }) => sealed && !ACTIVE.includes(status));
  if (run === undefined) return;
  const view = await world.attempt('POST', `/tournaments/${run.id}/reveal`, { places });
  if (view !== undefined) Object.assign(world.runs.get(run.id), { isSealed: view.sealed, wasRevealed: true });
  return `#${run.id}, ${places ?? 'one more'}`;
}

export async function rejudge(world, dice, run, scope) {
  run ??= await pickRun(world, dice, ({ status }) => status === 'finished');
  if (run === undefined) return;
  const team = dice.pick((await world.get(`/tournaments/${run.id}/cross-table`)).teamIds.filter(Boolean));
  const { links } = await world.get('/worker-links');
  const ofLinks = links.filter(({ played }) => played.some(({ id }) => id === run.id));
  scope ??= dice.pick([{ teams: [team] }, ...ofLinks.map(({ id }) => ({ workerLink: id }))]);
  const about = `#${run.id}, ${JSON.stringify(scope)}`;
  const opened = await world.attempt('POST', `/tournaments/${run.id}/rejudges`, scope);
  // It is read now, since discarding a rejudge drops the matches that it has not played.
  if (opened !== undefined && 'workerLink' in scope) {
    const { played } = links.find(({ id }) => id === scope.workerLink);
    expect(opened.matchesTotal, 'a rejudge plays all that its link did').toBe(
      played.find(({ id }) => id === run.id).matches,
    );
  }
  const verb = world.runs.get(run.id).isOfOldRules
    ? 'discard'
    : dice.pick(['apply', 'apply', 'discard', null]);
  if (opened === undefined || verb === null) return `${about}, left open`;
  const read = async () => (await world.get(`/tournaments/${run.id}/rejudges`)).rejudges[0];
  if (verb === 'apply')
    await eventually(async () => expect((await read()).preview, 'a rejudge is played').not.toBeNull());
  const { preview, changes } = await read();
  await world.attempt('POST', `/rejudges/${opened.id}/${verb}`);
  if (verb === 'apply') {
    Object.assign(world.runs.get(run.id), { records: new Map(), settled: undefined });
    expect((await world.get(`/tournaments/${run.id}`)).standings, 'as previewed').toMatchObject(
      preview.after,
    );
  }
  return `${about}, ${changes.length} changes, ${verb}`;
}

async function disqualify(world, dice) {
  const team = dice.pick(world.teams);
  const { totals } = await world.get(`/teams/${team.id}/disqualification`);
  team.disqualified = !team.disqualified;
  const reason = `${REASON}${team.mark} ${team.students.find(({ isErased }) => !isErased)?.name ?? ''}`;
  await world.attempt('PATCH', `/teams/${team.id}`, { disqualified: team.disqualified ? reason : null });
  for (const run of world.runs.values()) if (run.teamIds?.includes(team.id)) run.settled = undefined;
  expect(totals.after.rows.filter((row) => row.disqualified).length).toBeLessThanOrEqual(
    world.teams.filter((each) => each.disqualified).length,
  );
  return `${team.id}${team.disqualified ? '' : ', undone'}`;
}

/** A deadline is either far off or has just passed, so that no step depends on the clock. */
async function extend(world, dice) {
  const team = dice.pick(world.teams);
  const deadline = dice.pick([
    null,
    new Date(),
    new Date(Date.UTC(2998, 0, team.id)),
    new Date(Date.UTC(2998, 0, team.id)),
  ]);
  const answer = await world.attempt('PATCH', `/teams/${team.id}`, { deadline });
  if (answer !== undefined) team.deadline = deadline?.toISOString() ?? null;
  return `${team.id} until ${deadline?.toISOString()}; ${await send(world, dice, team)}`;
}

/** An upload of 1.5 MB is taken only while the limit allows it, and still plays when that is lowered. */
async function changeSizeLimit(world, dice) {
  await world.attempt('PATCH', PATH, { settings: { uploadMb: dice.pick([1, 2, 16]) } });
  const { uploadMb } = (await world.get(PATH)).settings;
  const team = dice.pick(world.teams);
  const [name, content] = makeUpload(dice, world.plan, team.mark);
  if (name.endsWith('.zip')) return `${uploadMb} MB`;
  const body = formOf({ [name]: `${content}\n`.padEnd(1.5 * 2 ** 20) });
  const upload = await world.attempt('POST', `${PATH}/submissions`, body, team.token);
  if (uploadMb === 1) expect(upload, 'an upload past the limit is refused').toBeUndefined();
  else expect(world.lastRefusal ?? '').not.toMatch(/too large/);
  await checkUpload(world, team, upload);
  if (upload) team.uploads.push(upload);
  return `${uploadMb} MB; ${team.id} sends ${name}${upload ? ` as #${upload.id}` : ''}`;
}

async function closeUploads(world, dice) {
  const deadline = dice.pick([null, new Date(), new Date()]);
  await world.attempt('PATCH', PATH, { schedule: { deadline } });
  return deadline ? 'closed' : 'open';
}

async function adjust(world, dice) {
  const team = dice.pick(world.teams);
  if (team.adjustments.length > 0 && dice.chance(0.4)) {
    const { id } = team.adjustments.shift();
    await world.attempt('DELETE', `/adjustments/${id}`);
    return `${team.id}, one removed`;
  }
  const points = dice.pick([-20, -1, -0.3, 0.1, 0.2, 2]);
  const reason = `${REASON}${team.mark} ${team.students.find(({ isErased }) => !isErased)?.name ?? ''}`;
  const { id } = await world.attempt('POST', `/teams/${team.id}/adjustments`, { points, reason });
  team.adjustments.push({ id, points });
  return `${team.id} by ${points}`;
}

async function changeSettings(world, dice) {
  const references = [...new Set(world.references)].map((name, index) => ({ name, points: 3 + 2 * index }));
  const change = dice.pick([
    { settings: { matchesPerPairing: dice.between(1, 4) } },
    { settings: { drawWorth: dice.pick([0, 0.5]) } },
    { settings: { pointsByRank: dice.pick([null, [5, 4, 1]]) } },
    { settings: { pointsByReference: references.length > 0 && dice.chance(0.7) ? references : null } },
    { settings: { practice: dice.chance(0.5), ladder: dice.pick(['rated', 'round-robin']) } },
    { settings: { seats: dice.pick(world.plan.seatChoices) } },
    { schedule: { timeZone: dice.pick(['Europe/Paris', 'Pacific/Chatham']) } },
    { sealed: dice.chance(0.5) },
  ]);
  const answer = await world.call('PATCH', PATH, { body: change });
  // Nothing that an organizer did earlier may make a plain change impossible.
  if ('drawWorth' in (change.settings ?? {})) expect(answer.status, String(answer.bytes)).toBe(200);
  return JSON.stringify(change);
}

async function changeStage(world, dice) {
  const stage = dice.pick(await world.stages());
  if (stage === undefined) return;
  const change = dice.pick([
    { weight: dice.pick([0, 1, 2]) },
    { sealed: !stage.sealed },
    { deadline: new Date() },
    { settings: { ...stage.settings, pointsByRank: [4, 3, 2, 1] } },
    { settings: { ...stage.settings, rules: (await world.get(PATH)).settings.rules } },
  ]);
  await world.attempt('PATCH', `${PATH}/stages/${stage.key}`, change);
  return `${stage.key} ${JSON.stringify(change)}`;
}

async function restart(world, between) {
  checkProcesses(world);
  await world.site.stop();
  await world.start(await between());
}

/** The next version also renames a setting, and adds one that the scores depend on. */
async function raiseVersion(world) {
  if (!world.plan.isOwn) return;
  const file = join(world.gameFolder, 'game.ts');
  const old = readFileSync(file, 'utf8');
  const version = Number(/version: (\d+)/.exec(old)[1]) + 1;
  const [length, bonus] = [`length${version}`, `bonus${version}`];
  const setting = (value) => `{ label: 'Setting', type: 'integer', default: ${value}, min: 1, max: 9 }`;
  const source = old
    .replace(/version: \d+/, `version: ${version}`)
    .replace(/^ {2}settings: .*/m, `  settings: { ${length}: ${setting(4)}, ${bonus}: ${setting(version)} },`)
    .replace(/rules: \(\{.*\}\) => \(\{/, `rules: ({ ${length}: rounds, ${bonus}: bonus }) => ({`)
    .replace(/start: \{ round: 0, scores: \[.*?\]/, 'start: { round: 0, scores: [bonus, bonus]');
  await restart(world, () => writeFileSync(file, source));
  for (const run of world.runs.values()) run.isOfOldRules = true;
  for (const { exercises } of world.teams)
    for (const kept of exercises?.values() ?? []) kept.isOutdated = true;
  const { rules } = (await world.get(PATH)).settings;
  expect(rules, "a new version's settings have their defaults").toEqual({ [length]: 4, [bonus]: version });
  return `to ${version}`;
}

async function backUpAndRestore(world) {
  const [file, data] = [join(scratch(), 'backup.joute'), scratch()];
  expect(await joute(['backup', file, '--data', world.site.data])).toMatchObject({ code: 0 });
  await restart(world, async () => {
    expect(await joute(['restore', file, '--data', data])).toMatchObject({ code: 0 });
    return data;
  });
  return 'into a new folder';
}

export async function kill(world, dice, victim = dice.pick(['server', 'worker', 'worker', 'everything'])) {
  if (!isLinux) return;
  if (victim === 'everything') {
    checkProcesses(world);
    await world.site.stop('SIGKILL');
    await world.start();
    for (const watcher of world.watchers) watcher.excuseOutage();
    return victim;
  }
  const find = () => descendants(world.site.child.pid, `services/${victim}.js`);
  await eventually(() => expect(find()).not.toEqual([]));
  const [pid] = find();
  process.kill(pid, 'SIGKILL');
  world.kills++;
  await eventually(async () => {
    expect(find().filter((each) => each !== pid)).not.toEqual([]);
    await world.get('/queue');
  });
  return `the ${victim}`;
}

/** A platform's zip with a student's hand-in, and a file that a stranger has named after a rival. */
function download(dice, student, fileName, content, rival) {
  const sign = dice.pick([
    ({ name }, id) => `${name}_${id}_assignsubmission_file/`,
    ({ name }, id) => `${name.toLowerCase().replace(/[^\p{L}]/gu, '')}_${id}_50${id}_`,
    ({ email }) => `Final_${email.split('@')[0]}_attempt_2026-03-01-10-00-00_`,
    ({ name }, id) => `${id}-900 - ${name} - Mar 1, 2026 900 PM/`,
    ({ email }) => `final-submissions/final-${email.split('@')[0]}/`,
  ]);
  const outsider = { name: 'Dee Outsider', email: 'outsider@example.org' };
  const files = {
    [sign(student, 7) + fileName]: content,
    [`${sign(outsider, 8)}IATeam${rival.number}.ts`]: '{',
  };
  return { 'download.zip': zipOf(files) };
}

async function collect(world, dice) {
  const team = dice.pick(world.teams);
  const [name, content] = makeUpload(dice, world.plan, team.mark);
  const fileName = `IATeam${String(team.number).padStart(2, '0')}${name.slice(name.indexOf('.'))}`;
  const student = team.students.find(({ isErased }) => !isErased);
  const rival = dice.pick(world.teams);
  const files = student ? download(dice, student, name, content, rival) : { [fileName]: content };
  const answer = await world.attempt('POST', `${PATH}/collect`, formOf(files, 'files'));
  const taken = answer?.files.filter(({ submission }) => submission !== undefined) ?? [];
  if (student)
    expect(
      taken.filter((file) => file.team.id !== team.id || /outsider/i.test(file.path)),
      "a hand-in goes to its author's team",
    ).toEqual([]);
  for (const { submission: id, team: owner } of answer?.files ?? [])
    if (id) world.teams.find((each) => each.id === owner.id).uploads.push({ id, isCollected: true });
  return `${student ? 'a download' : fileName} for ${team.id}: ${answer?.files.map(({ fate }) => fate)}`;
}

async function playFriendly(world, dice) {
  const { token, mark } = dice.pick(world.teams);
  const [name, content] = makeUpload(dice, world.plan, mark);
  const opponent = world.references[0] ?? 'random';
  const friendly = dice.chance(0.5)
    ? await world.attempt(
        'POST',
        `${PATH}/tries?house=${encodeURIComponent(opponent)}`,
        formOf({ [name]: content }),
        token,
      )
    : await world.attempt('POST', `${PATH}/human-matches`, { opponent }, token);
  if (friendly !== undefined) world.friendly = friendly.key;
  return friendly?.purpose ?? 'refused';
}

async function changeTeam(world, dice) {
  const team = dice.pick(world.teams);
  const change = dice.chance(0.6)
    ? { withdrawn: !team.withdrawn }
    : { name: `Renamed ${letters(++world.count)}` };
  if (await world.attempt('PATCH', `/teams/${team.id}`, change))
    team.withdrawn = change.withdrawn ?? team.withdrawn;
  return `${team.id} ${JSON.stringify(change)}`;
}

/** Removes students. A reference that was named after one gets a new name, which its points follow. */
async function forget(world, method, path) {
  const { references } = await world.get(`${PATH}/references`);
  const answer = await world.attempt(method, path);
  for (const { id, name } of (await world.get(`${PATH}/references`)).references) {
    const former = references.find((each) => each.id === id).name;
    world.references = world.references.map((each) => (each === former ? name : each));
    for (const { settings } of world.runs.values())
      for (const target of settings.pointsByReference ?? []) if (target.name === former) target.name = name;
  }
  return answer;
}

async function deleteTeam(world, dice) {
  // The first team keeps its page open to the end.
  const team = dice.pick(world.teams.slice(1));
  if (team === undefined) return;
  if (await forget(world, 'DELETE', `/teams/${team.id}`)) {
    world.teams.splice(world.teams.indexOf(team), 1);
    world.friendly = undefined;
  }
  return String(team.id);
}

async function erase(world, dice) {
  const student = dice.pick(
    world.teams.flatMap(({ students }) => students).filter(({ isErased }) => !isErased),
  );
  if (student === undefined) return;
  await world.attempt('POST', `${PATH}/announcements`, {
    text: `Well done, ${student.name.replace("'", '’').toUpperCase()}.`,
  });
  student.isPublic = true;
  const { erased } = await forget(world, 'POST', `${PATH}/erase-people`);
  for (const each of world.names) each.isErased = true;
  // It may have been a try, and an erasure deletes those.
  world.friendly = undefined;
  return `${erased} students`;
}

/** Each step, and how many chances it has. */
export const STEPS = {
  'sign up': [signUp, 4],
  'import a roster': [importRoster, 1],
  upload: [(world, dice) => send(world, dice, dice.pick(world.teams)), 5],
  collect: [collect, 2],
  'play a friendly': [playFriendly, 2],
  'keep an exercise': [keepExercise, 4],
  'add a reference': [addReference, 1],
  'make a reference of an entry': [referToEntry, 2],
  'copy the contest': [copyContest, 1],
  'add a stage': [addStage, 3],
  'change a stage': [changeStage, 3],
  'use a preset': [usePreset, 1],
  'change settings': [changeSettings, 4],
  'hide or open': [hide, 2],
  confirm: [confirm, 1],
  start: [start, 12],
  schedule: [schedule, 2],
  wait: [wait, 8],
  pause: [(world, dice) => control(world, dice, 'pause', ['running']), 3],
  resume: [(world, dice) => control(world, dice, 'resume', ['paused']), 4],
  cancel: [(world, dice) => control(world, dice, 'cancel', ACTIVE), 1],
  reveal: [reveal, 6],
  rejudge: [rejudge, 3],
  'withdraw or rename': [changeTeam, 3],
  disqualify: [disqualify, 3],
  'give more time': [extend, 3],
  'close or open uploads': [closeUploads, 2],
  'change the size limit': [changeSizeLimit, 1],
  'adjust a total': [adjust, 3],
  'delete a team': [deleteTeam, 1],
  erase: [erase, 2],
  "raise the game's version": [raiseVersion, 2],
  'back up and restore': [backUpAndRestore, 1],
  kill: [kill, 1],
};
