// How much of its native speed a program in C keeps in the sandbox.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileStrategy } from '#sandbox/compile.ts';
import { scratch } from '../test/support/scratch.ts';
import { doing } from '../test/support/strategies.ts';
import { fileOf, table } from '../test/support/table.ts';
import { toolchainPath } from '../test/support/toolchains.ts';
import { zipOf } from '../test/support/zips.ts';
import { median, report } from './support.ts';

const KINDS = [
  'an alpha-beta search',
  'random playouts',
  'a network, with vector types',
  'a network, with plain loops',
];
const ROUNDS = 9;
const FOR_WASM = ['--target=wasm32-wasi', '-mexec-model=reactor', '-msimd128', '-Wl,--export=work'];
const ENTRY =
  "import { instantiate } from 'joute/wasi'; import compiled from './engine.wasm'; const engine = instantiate(compiled);";

const { play } = table();

test('C in the sandbox against C on the machine', async ({ skip }) => {
  const clang = join(toolchainPath('c', skip), 'clang');
  const cwd = scratch();
  const source = join(import.meta.dirname, 'strategies/searches.c');
  execFileSync(clang, ['-O3', source, '-o', 'native'], { cwd });
  execFileSync(clang, ['-O3', ...FOR_WASM, source, '-o', 'engine.wasm'], { cwd });

  for (const [kind, name] of KINDS.entries()) {
    const files = {
      'IATeam01.ts': doing(`console.log(engine.work(${kind}));`, ENTRY),
      'engine.wasm': readFileSync(join(cwd, 'engine.wasm')),
    };
    const strategy = await compileStrategy(fileOf(zipOf(files), 'bot.zip'));
    const [native, sandboxed] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const [result, ms] = String(execFileSync(join(cwd, 'native'), [kind])).split(' ');
      // Each is the first decision of a match, so nothing has warmed up.
      const { logs, cpuMs, detail } = await play({ name, strategy }, { maxTurns: 1, moveMs: 10_000 });
      expect(logs[0], detail).toBe(`${result}\n`);
      native.push(Number(ms));
      sandboxed.push(cpuMs[0]);
    }
    const share = median(native.map((ms, round) => ms / sandboxed[round]));
    report(
      `WebAssembly's share of native speed, ${name}`,
      `${(100 * share).toFixed(0)}%`,
      `${median(sandboxed).toFixed(0)} ms of CPU against ${median(native).toFixed(0)}`,
    );
  }
});
