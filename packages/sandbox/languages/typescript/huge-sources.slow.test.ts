import { expect, test } from 'vitest';
import { descendants, isLinux } from '../../../../test/support/processes.ts';
import { doing } from '../../../../test/support/strategies.ts';
import { fileOf } from '../../../../test/support/table.ts';
import { compileStrategy } from '../../compile.ts';

const compile = (source) => compileStrategy(fileOf(source));

test.each([
  ['brackets', `${'('.repeat(500_000)}1${')'.repeat(500_000)}`],
  ['arrays', `${'['.repeat(20_000)}${']'.repeat(20_000)}`],
  ['a chain', `state${'+state'.repeat(150_000)}`],
  ['what may be arrow functions', `${'a ? (b) : c => '.repeat(5000)}1`],
  ['what may be type arguments', `${'a<'.repeat(100_000)}1`],
])('deep nesting of %s is refused, and leaves no compiler behind', async (_, expression) => {
  await expect(compile(doing(`state.x = ${expression};`))).rejects.toThrow(
    /too hard to compile|syntax error/,
  );
  // One esbuild is the test's own, which loaded the game.
  if (isLinux) await expect.poll(() => descendants(process.pid, 'esbuild').length).toBe(1);
});

test('a huge literal is only a big file', async () => {
  expect((await compile(doing('', `const book = [${'7,'.repeat(500_000)}];`))).code.length).toBeGreaterThan(
    1_000_000,
  );
});
