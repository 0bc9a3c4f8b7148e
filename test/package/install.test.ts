// Installs Joute as its users would, outside the checkout. It needs the npm registry.
import { execFile } from 'node:child_process';
import { globSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnv, joute, ROOT, serve, serveOnAnyDatabase } from '../support/joute.ts';
import { scratch } from '../support/scratch.ts';
import { runner } from '../support/strategies.ts';

// `npm run` passes the checkout's own npm settings down, which a user would not have.
const env = Object.fromEntries(
  Object.entries(cleanEnv).filter(
    ([name]) => !/^npm_(config_(ignore_scripts|local_prefix)|package)/i.test(name),
  ),
);
const npm = async (words, cwd) => (await promisify(execFile)('npm', words, { cwd, env })).stdout;

async function install(what, flags = []) {
  const cwd = scratch({ 'package.json': '{}', 'mine.ts': runner() });
  await npm(['install', ...flags, what], cwd);
  return { cwd, bin: join(cwd, 'node_modules/.bin/joute') };
}

async function expectPlays(installed) {
  const { stdout, code } = await joute(['play', 'random', 'BasicIA', '--matches', 1, '--seed', 1], installed);
  expect([code, stdout]).toEqual([0, expect.stringContaining('BasicIA wins as player 1 (goal)')]);
}

async function expectServes(site) {
  onTestFinished(() => site.stop());
  const { start } = await site.contest({ A: runner(), B: runner(1) }, { matchesPerPairing: 2 });
  expect((await site.finished(await start())).standings[0]).toMatchObject({ team: 'A', wins: 2 });
  expect(await (await fetch(site.url)).text()).toContain('<div id="root">');
  expect((await site.get('/games/walle/types?language=fr')).messages).toBeDefined();
}

// Installing a git URL packs it too, so the next test shows that a tarball's dependencies are enough.
test("npm pack takes the checkout's build with it, which plays and serves with no other", async () => {
  const folder = scratch();
  const [{ filename, files }] = Object.values(
    JSON.parse(await npm(['pack', '--json', '--pack-destination', folder], ROOT)),
  );
  const paths = files.map(({ path }) => path);
  expect(paths.filter((path) => /\.test\.ts$|^(data|test|\.env)/.test(path))).toEqual([]);
  expect(paths).toContainEqual(expect.stringMatching(/^dist\/\w+\/web\/index.html$/));

  await promisify(execFile)('tar', ['-xzf', filename], { cwd: folder });
  symlinkSync(`${ROOT}node_modules`, join(folder, 'node_modules'), 'junction');
  const unpacked = { cwd: folder, bin: join(folder, 'package/scripts/joute.mjs') };
  expect(await joute(['--version'], unpacked)).toMatchObject({ code: 0, stderr: '' });
  await expectPlays(unpacked);
  await expectServes(await serveOnAnyDatabase(unpacked));
});

test('installed from a git URL, it builds at its first command, and plays and serves', async () => {
  const installed = await install(`git+${pathToFileURL(ROOT)}`);
  await expectPlays(installed);
  const packages = globSync('**/node_modules/{vite,prisma,react,typescript,@prisma/client}', installed);
  expect(packages).toEqual([]);
  await expectServes(await serve({ ...installed, data: scratch(), flags: [] }));
});

test("the site's kit plays as the judge does, and gives no secret away", async () => {
  const site = await serveOnAnyDatabase();
  onTestFinished(() => site.stop());
  const kit = await install(`${site.url}/api/v1/kit/joute-kit.tgz`, ['--ignore-scripts']);

  const files = readdirSync(join(kit.cwd, 'node_modules/joute'), {
    recursive: true,
    withFileTypes: true,
  }).filter((entry) => entry.isFile());
  const everything = files
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');
  expect(files.map(({ name }) => name).filter((name) => /Master|IATeam/.test(name))).toEqual([]);
  const secrets = [
    'packages/games/walle/house/BasicIA.ts',
    'packages/games/walle/house/MasterIA.ts',
    'submissions/examples/IATeam06.ts',
  ];
  for (const path of secrets) expect(everything).not.toContain(readFileSync(path, 'utf8').split('\n')[0]);
  expect(everything).not.toContain('const stride =');

  await expectPlays(kit);
  const words = ['play', 'BasicIA', 'lucid', '--seed', 1, '--json'];
  const movesOf = async (where) =>
    JSON.parse((await joute(words, where)).stdout).matches.map(({ moves }) => moves);
  expect(await movesOf(kit)).toEqual(await movesOf({}));
  for (const command of [
    'init .',
    'check IATeamXX.ts',
    'challenge players.txt 2 100 1',
    'play minimax mine --matches 1 --max-turns 2 --seed 1 --save .',
    'replay minimax-mine-1-1.json',
    'play random BasicIA --matches 1 --seed 1 --save lost',
    'report lost --player random',
    'debug mine.ts --no-wait',
    'init snake --python --language fr',
    'check snake/IATeamXX.py --language fr',
  ]) {
    expect((await joute(command.split(' '), kit)).code, command).toBe(0);
  }
  expect(await npm(['exec', '--call', 'node --import ./joute/hooks.js --test'], kit.cwd)).toMatch(/pass 2/);
  expect((await joute(['play', 'mine.ts', 'MasterIA'], kit)).code).toBe(1);
  expect((await joute(['init', 'crab', '--rust'], kit)).code).toBe(0);
});
