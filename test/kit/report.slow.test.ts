// `joute report`, `joute fetch` and `joute exercises`, in tic-tac-toe, whose matches are cheap.
import { execFile } from 'node:child_process';
import { appendFileSync, cpSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { readProject } from '../../apps/cli/kit/project.ts';
import { cleanEnv, desk, serveOnAnyDatabase } from '../support/joute.ts';
import { sql } from '../support/sql.ts';

const FIRST = 'export const decidePlay = (state: any) => state.legalMoves()[0];';
const LAST = 'export const decidePlay = (state: any) => state.legalMoves().at(-1);';
const PERFECT = `import { alphaBeta } from 'joute/search';
export const decidePlay = (state: any) => alphaBeta(state, { evaluate: () => 0, maxDepth: 6 }).move;`;

const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
/** A report of saved matches, as the site would give it. */
const withoutFiles = (report) =>
  JSON.parse(JSON.stringify(report, (name, value) => (name === 'file' ? undefined : value)));

describe("a team's matches on the site", () => {
  let site;
  let own;
  let link;
  let fromSite;
  let fetched;
  const copyOfFetched = () => {
    const copy = desk();
    cpSync(fetched.cwd, copy.cwd, { recursive: true });
    return copy;
  };
  beforeAll(async () => {
    site = await serveOnAnyDatabase();
    const settings = {
      practice: true,
      matchesPerPairing: 4,
      moveMs: 50,
      languages: ['typescript', 'python'],
    };
    const { slug, teams, start } = await site.contest(
      { 'Own $(x)': LAST, Rival: PERFECT },
      settings,
      'tictactoe',
    );
    own = teams['Own $(x)'];
    link = ['--token', `${site.url}/sign-in#${own.token}`];
    await site.finished(await start());
    own.submission = await site.upload(own, FIRST);
    await site.verdict(own.submission);
    await site.until(`/contests/${slug}/ladder/matches?a=${own.id}`, {
      matches: expect.toSatisfy((all) => all.some(({ sides }) => sides.some(({ version }) => version === 2))),
    });
    await site.finished(await start('saturday'));
    const { key } = await site.post(
      `/contests/${slug}/human-matches`,
      { opponent: own.submission },
      own.token,
    );
    await site.post(`/friendlies/${key}/resign`, undefined, own.token);
    fetched = desk();
    fromSite = await fetched.json(['report', ...link]);
    const { stdout } = await fetched.run(['fetch', ...link]);
    expect(stdout).toMatch(/To learn what to fix first: joute report "matches"\n$/);
  });
  afterAll(() => site.stop());

  test('the site and a fetched folder give the same report, for each version and in both languages', async () => {
    const { cwd, run, json } = fetched;
    expect(fromSite).toEqual(await site.get(`/submissions/${own.submission}/report`, own.token));
    expect(fromSite).toMatchObject({
      status: 'ready',
      // Unused time comes before it or after, by how many of the random matches have a mistake.
      findings: expect.arrayContaining([expect.objectContaining({ kind: 'mistake' })]),
    });
    const older = await json(['report', '--upload', 1, ...link]);
    expect(older.matches).not.toBe(0);

    expect(globSync('matches/human/*', { cwd })).toHaveLength(1);
    expect(withoutFiles(await json('report matches --upload 1'))).toEqual(older);

    const printed = (await run(['report', ...link, '--language', 'fr'])).stdout;
    const local = (await run('report matches --language fr')).stdout;
    const WATCH = /(http\S+|joute replay .*)$/gm;
    expect(local.replace(WATCH, '')).toBe(printed.replace(WATCH, ''));
    const [{ replay, played, better, seat }] = fromSite.mistakes;
    expect(printed).toMatch(/^Own \$\(x\), version 2\s: .*\n\n1\. /);
    expect(printed).toMatch(new RegExp(`${site.url}/c/${own.slug}/[mf]/[\\w-]+\\?turn=${replay.turn}\n`));
    expect(printed.replaceAll('\u00a0', ' ')).toContain(
      `Le joueur ${seat} a joué : ${played}   Mieux : ${better}`,
    );

    const [, file, turn] = /joute replay "(.*)" --turn (\d+)/.exec(local);
    expect(/^Turn (\d+)/m.exec((await run(['replay', file, '--turn', turn])).stdout)[1]).toBe(turn);
  });

  test("an earlier kit's folder gives the practice of the newest version, until it is fetched again", async () => {
    const { cwd, run, json } = copyOfFetched();
    const files = globSync('matches/*/*.json', { cwd });
    for (const file of files) {
      const { id, key, team, purpose, sides, coach, rejudges, contest, ...record } = readJson(cwd, file);
      writeFileSync(join(cwd, file), JSON.stringify(key === undefined ? { ...record, contest } : record));
    }
    const { stdout, stderr } = await run('report matches');
    expect(stdout).toMatch(new RegExp(`^Own \\$\\(x\\), version 2: .* of ${fromSite.matches - 4} matches`));
    expect(stderr).toContain('Left out 8 matches that another version may have played');

    writeFileSync(join(cwd, files[0]), '{"format":');
    expect((await run(['fetch', ...link])).stdout).toContain('New this time: 0.');
    cpSync(join(cwd, 'matches'), join(cwd, 'copy'), { recursive: true });
    expect(withoutFiles(await json('report .'))).toEqual(fromSite);
  });

  test('a fetch renews a rejudged match, and makes tests of the exercises, which agree with the site', async () => {
    const { cwd, run } = copyOfFetched();
    const npmTest = () =>
      new Promise((resolve) => {
        const words = ['--import', './joute/hooks.js', '--test', '--test-reporter=tap'];
        execFile(process.execPath, words, { cwd, env: cleanEnv }, (_, stdout) => resolve(stdout));
      });
    const results = (tap) => Array.from(tap.matchAll(/^(not )?ok \d+ - Exercise/gm), ([, not]) => !not);
    const kept = [];
    for (const { replay } of fromSite.mistakes.slice(0, 2))
      kept.push(
        await site.post(`/submissions/${own.submission}/exercises`, { from: replay.from }, own.token),
      );
    expect(new Set(kept.map(({ id }) => id)).size).toBe(2);

    const [played] = globSync('matches/friday-*/*.json', { cwd });
    const { id: match, tournament } = readJson(cwd, played);
    const rejudge = await site.post(`/tournaments/${tournament}/rejudges`, { match });
    await site.until(`/tournaments/${tournament}/rejudges`, { rejudges: [{ matchesDone: 1 }] });
    await site.post(`/rejudges/${rejudge.id}/apply`);

    await run('init --game tictactoe --team 1');
    rmSync(join(cwd, 'IATeam01.test.ts'));
    writeFileSync(join(cwd, 'IATeam01.ts'), FIRST);
    expect((await run(['fetch', ...link])).stdout).toContain('2 exercises are tests of IATeam01.ts');
    expect(readJson(cwd, played).earlierResults).toHaveLength(1);
    const failed = await npmTest();
    expect(results(failed)).toEqual([false, false]);
    expect(failed).toContain(`It now plays ${kept[0].played}.`);

    // It is right only if it starts afresh, and is shown each of its earlier turns.
    writeFileSync(
      join(cwd, 'IATeam01.ts'),
      `const better = ${JSON.stringify(Object.fromEntries(kept.map(({ record, better }) => [record.moves.join(), better])))};
      let calls = 0;
      export function decidePlay(state: any) {
        console.log('asked after', state.history.length);
        return (calls++ === state.numTurn && better[state.history.join()]) || state.legalMoves()[0];
      }`,
    );
    expect(await run(['exercises', played])).toMatchObject({ code: 1, stdout: '' });
    const passed = await npmTest();
    expect(results(passed)).toEqual([true, true]);
    expect(passed.match(/asked after \d+/g)).toEqual(kept.map(({ turn }) => `asked after ${turn}`));

    // Its moves come from Math.random, at its top level too.
    writeFileSync(
      join(cwd, 'IATeam01.ts'),
      `const start = Math.random();
      export function decidePlay(state: any) {
        const moves = state.legalMoves();
        return moves[Math.floor(((start + Math.random()) % 1) * moves.length)];
      }`,
    );
    await site.patch(`/contests/${own.slug}`, { settings: { practice: false } });
    const sent = await run(['submit', '.', ...link]);
    expect(sent.stderr).toContain('Sending IATeam01.ts.');
    const [{ id }] = (await site.get(`/contests/${own.slug}/submissions`, own.token)).submissions;
    const { exercises } = await site.until(`/submissions/${id}/exercises`, { status: 'ready' });
    const tap = await npmTest();
    expect(results(tap)).toEqual(exercises.map(({ answer }) => answer.isRight));
    for (const { answer } of exercises)
      if (!answer.isRight) expect(tap).toContain(`It now plays ${answer.move}.`);

    const tests = () => globSync('joute/exercises/*.mjs', { cwd }).sort();
    const [first, second] = tests();
    appendFileSync(join(cwd, second), '// A note of my own.\n');
    const python = desk();
    await python.run('init --game tictactoe --python');
    writeFileSync(
      join(python.cwd, 'IATeamXX.py'),
      'import os\ndef decide_play(state):\n    os.path.exists("a") and open(os.listdir(".")[0])\n    return state.legal_moves()[0]\n',
    );
    expect(await python.run(['exercises', ...link])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining(`Not yet: it plays ${kept[1].played}.`),
    });
    // A strategy that opens files takes the rest of its folder along.
    writeFileSync(join(python.cwd, 'data.json'), '{}');
    const { files } = await readProject(join(python.cwd, 'IATeamXX.py'));
    expect([...files.keys()].sort()).toEqual(['IATeamXX.py', 'data.json']);

    // The site still asks these, but the kit's rules are of another version.
    const workbook = join(cwd, 'joute/exercises/workbook.json');
    writeFileSync(workbook, readFileSync(workbook, 'utf8').replaceAll('"gameVersion":1', '"gameVersion":2'));
    expect((await run('exercises')).stderr).toContain('has changes of your own');
    expect(tests()).toEqual([second]);

    await site.call('DELETE', `/exercises/${kept[1].id}`, { token: own.token });
    expect((await run(['exercises', ...link])).stderr).toContain('has changes of your own');
    expect(tests()).toEqual([first, second]);
  });

  test('while a tournament runs, it prints what is known, and says so', async () => {
    const { teams, start } = await site.contest(
      { Own: FIRST, Rival: LAST },
      { matchesPerPairing: 2 },
      'tictactoe',
    );
    // No result can be saved, so the tournament lasts, and costs nothing.
    await sql(
      site,
      `ALTER TABLE "Match" ADD CHECK (purpose <> 'tournament' OR status <> 'finished') NOT VALID`,
    );
    const id = await start();
    await site.until(`/tournaments/${id}`, { status: 'running' });
    const { stdout, stderr } = await desk().run(['report', '--server', site.url, '--token', teams.Own.token]);
    await site.post(`/tournaments/${id}/cancel`);
    expect(stderr).toContain('A tournament is running');
    expect(stdout).toContain('This is what is known so far.');
  });
});

test('saved matches: whose they are, what is left out, and what stays text', async () => {
  const crash = `export function decidePlay(state: any) {
    if (state.idInParty === 1) throw new Error('\\u001b[2Jred\\n1. forged');
    return state.legalMoves()[0];
  }`;
  const { cwd, run, json } = desk({ '$(a).ts': crash, 'b.ts': FIRST, 'notes/x.json': '[]' });
  mkdirSync(join(cwd, 'empty'));
  const played = await json('play $(a).ts b.ts --game tictactoe --matches 6 --seed 1 --save saved');
  writeFileSync(join(cwd, 'all.json'), JSON.stringify(played));
  const refusal = async (words) => {
    const { code, stderr } = await run(`report ${words}`);
    expect(code, words).toBe(1);
    return stderr;
  };
  expect(await refusal('saved')).toBe('Whose matches are these? Choose with --player, among $(a), b.\n');
  expect(await refusal('empty')).toContain('There is no saved match in empty.');
  expect(await refusal('notes/x.json')).toContain('is not a match record');

  const { stdout, stderr } = await run('report saved saved notes --player $(a).ts');
  expect(stderr).toMatch(/Passed over 1 file.*\nLeft out 6 copies/);
  expect(stdout).toMatch(/^\$\(a\): 3 lost and 0 drawn, of 6 matches\.\n\n1\. /);
  expect(stdout).toContain("joute replay 'saved/$(a)-b-1-2.json' --turn 2");
  expect(stdout).toContain('   | Error: \\u001b[2Jred\n   | 1. forged\n');
  expect((await run('report all.json --player $(a)')).stdout).toContain(
    'joute replay "all.json" --match 2 --turn 2',
  );

  writeFileSync(join(cwd, 'edited.json'), JSON.stringify({ ...played.matches[0], winner: 1 }));
  expect(await refusal('edited.json')).toContain('edited.json does not verify.');

  cpSync('test/released/3428559/records/walle.json', join(cwd, 'saved/walle.json'));
  expect(await refusal('saved')).toContain('several games: tictactoe, walle. Choose one with --game.');

  // The logs of these take 82 MB, which is more than the command is given.
  mkdirSync(join(cwd, 'many'));
  const [won] = played.matches;
  for (let seed = 0; seed < 640; seed++) {
    const record = { ...won, seed, players: ['mine', 'random'], logs: won.logs.with(0, 'x'.repeat(128_000)) };
    writeFileSync(join(cwd, `many/${seed}.json`), JSON.stringify(record));
  }
  expect(await run('report many', { NODE_OPTIONS: '--max-old-space-size=64' })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('mine: 0 lost and 0 drawn, of 640 matches.'),
  });
});

test("a game's measure that throws costs the report only its measures, as on the site", async () => {
  const { cwd, run } = desk({ 'mine.ts': FIRST });
  cpSync('test/released/3428559/pebbles', join(cwd, 'pebbles'), { recursive: true });
  const picture = join(cwd, 'pebbles/picture.ts');
  const measures = 'measures: { bug: { read: ({ none }) => none.figure, advise: () => null } }';
  writeFileSync(picture, readFileSync(picture, 'utf8').replace('text: ', `${measures}, $&`));
  await run('play mine.ts random --game ./pebbles --matches 2 --seed 1 --save saved');
  expect(await run('report saved --game ./pebbles')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('of 2 matches'),
    stderr: expect.stringMatching(/measures failed.*picture\.ts:\d+/),
  });
});
