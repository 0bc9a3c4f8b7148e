import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { descendants } from '../../../test/support/processes.ts';
import { runner } from '../../../test/support/strategies.ts';
import { SUPERVISIONS, table } from '../../../test/support/table.ts';
import { OTHERS } from './calls.ts';
import { boundNode, walledNode } from './launcher.ts';
import { proveWall } from './wall.ts';

// Linux itself is asked, so that a broken wall fails these tests and does not skip them.
const hasLandlock =
  process.platform === 'linux' &&
  spawnSync('/usr/bin/perl', ['-e', 'exit(syscall(444, 0, 0, 1) < 1)']).status === 0;

const run = ([program, ...words], env = {}) =>
  new Promise((resolve) => {
    execFile(program, words, { env }, (error, stdout, stderr) =>
      resolve(`${stdout}${stderr}${error?.signal ?? ''}`),
    );
  });

describe.runIf(hasLandlock)("ordinary Node code in a child's place", () => {
  const made = {};
  const servers = [];
  let other;
  let connections = 0;

  beforeAll(async () => {
    const folder = mkdtempSync(join(tmpdir(), 'joute wall é '));
    const [given, secret, socket] = ['given', 'secret', 'socket'].map((name) => join(folder, name));
    for (const address of [{ host: '127.0.0.1', port: 0 }, { path: socket }, { path: `\0${socket}` }]) {
      const server = createServer((client) => client.end(String(++connections)));
      servers.push(server);
      await once(server.listen(address), 'listening');
    }
    other = spawn('sleep', ['600']);
    Object.assign(made, { folder, given, secret, socket, port: servers[0].address().port, pid: other.pid });
  });
  afterAll(() => {
    other.kill();
    for (const server of servers) server.close();
    rmSync(made.folder, { recursive: true });
  });

  const script = (code) => [
    '-e',
    `const { ${Object.keys(made)} } = ${JSON.stringify(made)};
     const { once } = require('node:events');
     (async () => { ${code} })().then(() => 'done', (error) => error.info?.code ?? error.code).then((text) => {
       fs.writeSync(1, text);
       process.exit();
     });`,
  ];
  const world = () => ({
    connections,
    files: readdirSync(made.folder).map((name) => [name, statSync(join(made.folder, name)).ctimeMs]),
  });

  test.each([
    ['read a file', 'EACCES', 'fs.readFileSync(secret)'],
    ['list a folder', 'EACCES', 'fs.readdirSync(folder)'],
    ['make a file', 'EACCES', 'fs.writeFileSync(folder + "/new", "")'],
    ['change a file that it may read', 'EACCES', 'fs.appendFileSync(given, "more")'],
    ['empty a file that it may read', 'EACCES', 'fs.openSync(given, fs.constants.O_TRUNC)'],
    ['delete a file', 'SIGSYS', 'fs.unlinkSync(secret)'],
    ["change a file's mode", 'SIGSYS', 'fs.chmodSync(secret, 0o666)'],
    ['reach a server', 'EACCES', 'await once(net.connect(port, "127.0.0.1"), "data")'],
    ['reach a Unix socket', 'EACCES', 'await once(net.connect(socket), "data")'],
    ['reach an abstract socket', 'EACCES', 'await once(net.connect("\\0" + socket), "data")'],
    ['use UDP', 'EACCES', 'await once(dgram.createSocket("udp4").bind(0, "127.0.0.1"), "listening")'],
    ['start a process', 'EPERM', 'child_process.execFileSync(process.execPath, ["-v"], { stdio: "ignore" })'],
    ['signal a process', 'EPERM', 'process.kill(pid, "SIGCONT")'],
    ['slow a process down', 'EPERM', 'os.setPriority(pid, 19)'],
    ["read a process's environment", 'EACCES', 'fs.readFileSync("/proc/" + pid + "/environ")'],
    ["see a process's open files", 'EACCES', 'fs.readlinkSync("/proc/" + pid + "/fd/0")'],
  ])('can %s only without the wall', async (_, refusal, code) => {
    for (const path of [made.given, made.secret]) writeFileSync(path, 'text');
    const before = world();
    expect(await run(walledNode(script(code), [made.given]))).toBe(refusal);
    expect(world()).toEqual(before);
    expect(await run(boundNode(script(code)))).toBe('done');
  });

  test('can become another program only without the wall', async () => {
    const words = script('process.execve("/bin/echo", ["echo", "became"])');
    expect(await run(walledNode(words, []))).toMatch(/EACCES/);
    expect(await run(boundNode(words))).toBe('became\n');
  });

  test('can read the files that it is given', async () => {
    writeFileSync(made.given, 'text ');
    const words = script('fs.writeSync(1, fs.readFileSync(given))');
    expect(await run(walledNode(words, [made.given]))).toBe('text done');
  });
});

describe.runIf(hasLandlock)('the wall', () => {
  test('is proved', async () => {
    expect(await proveWall()).toBe('Landlock and seccomp');
  });

  describe.each(SUPERVISIONS)('under the %s', (supervision) => {
    const { play, replays } = table({ supervision });
    const filtersOf = (path) =>
      Number(/Seccomp_filters:\s+(\d+)/.exec(readFileSync(`${path}/status`, 'utf8'))[1]);

    test("is around every thread of a match's children", async () => {
      const known = descendants(process.pid);
      expect(await play(runner())).toMatchObject({ winner: 0, reason: 'goal' });
      expect(replays).toEqual([]);
      const children = descendants(process.pid, 'child.cjs').filter((pid) => !known.includes(pid));
      expect(children).toHaveLength(2);
      for (const pid of children)
        for (const thread of readdirSync(`/proc/${pid}/task`))
          expect(filtersOf(`/proc/${pid}/task/${thread}`)).toBe(filtersOf('/proc/self') + 1);
    });
  });

  /** Runs the rest of its arguments as on a Linux where one system call does nothing, and gives `errno`. */
  const withoutCall = (call, errno) => [
    '/usr/bin/perl',
    '-e',
    `my $prctl = ${OTHERS.prctl[Number(process.arch === 'arm64')]};
     my $filter = pack '(SCCL)*', 0x20, 0, 0, 0, 0x15, 0, 1, ${call}, 6, 0, 0, ${0x5_0000 + errno}, 6, 0, 0, 0x7fff0000;
     my $program = pack 'S x6 P', 4, $filter;
     syscall($prctl, 38, 1, 0, 0, 0) == 0 && syscall($prctl, 22, 2, $program) == 0 && exec @ARGV;`,
  ];
  const WITHOUT_PERL = `
    const processes = process.getBuiltinModule('child_process');
    for (const name of ['spawn', 'spawnSync', 'execFile']) {
      const real = processes[name];
      processes[name] = (program, ...rest) => real(program.replace('/perl', '/no-perl'), ...rest);
    }
    process.getBuiltinModule('module').syncBuiltinESMExports();`;
  const JUDGE = `
    import { makeMatchSettings } from '#core/match/settings.ts';
    import { loadGame } from '#games/load.ts';
    import { houseStrategy } from '#sandbox/house.ts';
    import { Sandbox } from '#sandbox/sandbox.ts';
    import { bestSupervision } from '#sandbox/supervision/launch.ts';
    import { proveWall, whyNoWall } from '#sandbox/wall/wall.ts';
    const game = await loadGame('tictactoe');
    const contender = { name: 'a', strategy: await houseStrategy(game, 'random') };
    const replays = [];
    await using sandbox = new Sandbox({ jobs: 1, onReplay: (cause) => replays.push(cause) });
    const settings = makeMatchSettings(game.game, { maxTurns: 2 });
    const { reason } = await sandbox.play(game, [contender, contender], { settings, seed: 0 });
    console.log(JSON.stringify({ reason, replays, wall: await proveWall(), why: whyNoWall(), supervision: bestSupervision() }));`;

  test.each([
    ['Linux has no Landlock', withoutCall(444, 38), {}, /^Landlock is not available/, 0],
    ['Node cannot run inside it', withoutCall(445, 0), {}, /cannot be run: Permission denied/, 1],
    ['it would let files be read', withoutCall(446, 0), {}, /not stopped when it tried to read a file/, 0],
    [
      'there is setpriv, but no Perl',
      [],
      { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(WITHOUT_PERL)}` },
      /^Perl could not be run/,
      0,
    ],
    ['it is turned off', [], { JOUTE_WALL: 'off' }, /JOUTE_WALL/, 0],
  ])('is done without, for a stated reason, where %s', async (_, linux, env, why, replayed) => {
    const command = [...linux, process.execPath, '--input-type=module', '-e', JUDGE];
    expect(JSON.parse(await run(command, { ...process.env, ...env }))).toEqual({
      reason: 'turn-limit',
      replays: Array(replayed).fill(expect.stringContaining("without the operating system's wall")),
      wall: null,
      why: expect.stringMatching(why),
      supervision: 'kernel',
    });
  });
});
