// The starters in C and in Rust, built by real compilers.
import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { cleanEnv, desk, ROOT, typeErrors } from '../support/joute.ts';
import { toolchainPath } from '../support/toolchains.ts';

test.for([
  [
    'c',
    'engine.c',
    join(ROOT, 'examples/maze'),
    'int best =',
    '\n#include <time.h>\nif (history_length() > 0 && clock() >= 0) __builtin_trap(); $&',
    '',
  ],
  [
    'rust',
    'engine.rs',
    'tictactoe',
    'let best =',
    'assert!(judge::history().is_empty(), "déjà"); $&',
    'déjà',
  ],
])(
  'the starter of --%s builds, plays, and says where it crashed',
  async ([flag, source, game, place, bug, said], { skip }) => {
    const PATH = [dirname(process.execPath), toolchainPath(flag, skip), process.env.PATH].join(delimiter);
    const { cwd, run, json } = desk({});
    const inFolder = (command) => execSync(command, { cwd, env: { ...cleanEnv, PATH }, encoding: 'utf8' });
    expect((await run(['init', `--${flag}`, '--game', game, '--language', 'fr'])).stdout).toContain(
      'npm run build',
    );
    for (const file of ['IATeamXX.ts', source, source.replace('engine', 'judge').replace(/c$/, 'h')])
      expect(readFileSync(join(cwd, file), 'utf8')).not.toMatch(/\/\/.*\b(the|is|of)\b/i);

    inFolder('npm run build');
    expect(await json('check IATeamXX.ts')).toMatchObject({ accepted: true, warnings: [] });
    expect(inFolder('npm test -- --test-reporter=tap')).toMatch(/ \(\d+\/\d+\)\n[\s\S]*# pass 2/);
    if (flag === 'c') expect(typeErrors(cwd)).toBe('');
    else expect((await run('debug IATeamXX.ts --no-wait')).stdout).toMatch(/ \(\d+\/\d+\)\n/);

    writeFileSync(join(cwd, source), readFileSync(join(cwd, source), 'utf8').replace(place, bug));
    inFolder('npm run build');
    const { message } = await json('check IATeamXX.ts');
    expect(message).toMatch(/RuntimeError: unreachable[\s\S]*at \S*decide\S* \(wasm-function/);
    expect(message).toContain(said);
  },
);
