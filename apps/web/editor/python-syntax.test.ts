import { globSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { initSync } from '@astral-sh/ruff-wasm-web';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSyntaxError } from './python-syntax.ts';

initSync({
  module: readFileSync(createRequire(import.meta.url).resolve('@astral-sh/ruff-wasm-web/ruff_wasm_bg.wasm')),
});

// What is marked stands between « and ».
test.each([
  ['colon', 'def f(«)»\n  y\n'],
  ['colon', 'if x:\n  y\nels«e»\n  z\n'],
  ['colon', 'for i in range(3) «{»\n  x\n}\n'],
  ['comma', 'x = [1 «2»]\n'],
  ['unclosed-bracket', 'x = f«(»g(")"), 1  # )\n\ny = 2\n'],
  ['unclosed-bracket', 'x = «[»1, 2\n\ndef f():\n  pass\n'],
  ['unclosed-bracket', 'x = «(»1]\n'],
  ['stray-bracket', 'x = f(1)«)»\n'],
  ['unclosed-string', 'print(«"a)»\ny = 1\n'],
  ['unclosed-string', 'x = «"""a»\ny = 1\n'],
  ['unclosed-string', "x = 'l'a«'»\n"],
  ['escape', 'x = "C:\\U«s»ers"\n'],
  ['missing-indent', 'if x:\n«y»\n'],
  ['missing-indent', 'def f()«:»\n'],
  ['extra-indent', 'x\n«  »y\n'],
  ['uneven-indent', 'if x:\n    y\n«  »z\n'],
  ['tabs', 'if x:\n    y\n«\t»z\n'],
  ['tabs', 'if x:\n\ty\n«    »z\n'],
  ['tabs', 'if x:\n\tif y:\n«        »z\n'],
  ['assignment', 'if x «=» 1:\n  y\n'],
  ['assignment', 'while (x «=» 1):\n  y\n'],
  ['comparison', 'if a ==«=» b:\n  y\n'],
  ['comparison', 'if a «=»> b:\n  y\n'],
  ['print', 'print «"x"»\n'],
  ['else-if', 'if x:\n  y\nelse «if» z:\n  w\n'],
  ['else-if', 'if x:\n  y\nelseif «z»:\n  w\n'],
  ['stray-else', 'if x:\n  y\n  «else»:\n  w\n'],
  ['logic', 'if a &«&» b:\n  y\n'],
  ['logic', 'if «!»a:\n  y\n'],
  ['increment', 'x+«+»\n'],
  ['comment', '«//» first\n'],
  ['declaration', 'let «x» = 1\n'],
  ['character', 'x = "😀" + «“»a”\n'],
  ['unfinished', 'x = 1 «+»\n'],
  ['outside-function', 'def f():\n  x = 1\n«return x»\n'],
  ['outside-loop', 'if x:\n  «break»\n'],
  ['other', '«1» = x\n'],
])('%s: %j', (kind, shown) => {
  const text = shown.replace(/[«»]/g, '');
  expect(findSyntaxError(text)).toEqual({ kind, from: shown.indexOf('«'), to: shown.indexOf('»') - 1 });
});

test('valid Python is not marked, however new or unusual', () => {
  const files = globSync('{packages,examples}/**/*.py').map((path) => readFileSync(path, 'utf8'));
  expect(files.length).toBeGreaterThan(8);
  for (const text of [
    ...files,
    '',
    'x = 20.\nprint\nimport os\nundefined_name\n',
    'def f[T = int](a, /):\n\tyield\n\tx = (1,\n      2)\n\ts = """\n  a\n\tb"""\n',
    'try:\n  x = t"{f"{a["b"]}"}"\nexcept A, B:\n  pass\n',
    'match x:\n  case str() | []:\n    pass\nwith (a as b, c as (d, e)):\n  match = 1\n',
  ])
    expect(findSyntaxError(text), text).toBeNull();
});

test('a mark lies within one line of the text', () => {
  const piece = fc.constantFrom(...'if |x|:|\n|\t|  |(|]|"|f"{|"""|\\|=|#|é|😀|else|\f|\uFEFF'.split('|'));
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const { from, to } = findSyntaxError(text) ?? { from: 0, to: 0 };
      expect(0 <= from && from <= to && to <= text.length).toBe(true);
      expect(text.slice(from, to)).not.toContain('\n');
    }),
    { seed: 7, numRuns: 500 },
  );
});
