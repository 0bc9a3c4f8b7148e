import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeTranslator } from './phrasebook.ts';

const translate = makeTranslator({
  '{move}: {*refusal}': '{move} : {*refusal}',
  'no {thing}': 'pas de {thing}',
  'no {thing} left': 'plus de {thing}',
  'no walls left': 'plus de murs',
  'from {a} to {b}.': 'vers {b} depuis {a}.',
  'ab{middle}ba': 'entre {middle}',
  'not {*rest}': 'non {*rest}',
});

test.each([
  ['an exact phrase wins', 'no walls left', 'plus de murs'],
  ['then the most literal text', 'no time left', 'plus de time'],
  ['a plain placeholder is not translated', 'no no time', 'pas de no time'],
  ['a starred one is', 'b,1,1,S: no walls left', 'b,1,1,S : plus de murs'],
  ['or is kept if it is unknown', 'not this', 'non this'],
  ['values may change places', 'from 1 to 2.', 'vers 2 depuis 1.'],
  ['values are never read again', 'from {b} $& to {a} $1.', 'vers {a} $1 depuis {b} $&.'],
  ['the last literal ends the line', 'from 1 to 2. 3.', 'vers 2. 3 depuis 1.'],
  ['literals do not overlap', 'aba', 'aba'],
  ['punctuation alone is no match', 'TypeError: x is null', 'TypeError: x is null'],
  ['lines keep their indentation', 'no a\n\n \tno b\n  other \n', 'pas de a\n\n \tpas de b\n  other \n'],
  ["an object's own members are no phrases", 'constructor\n__proto__', 'constructor\n__proto__'],
])('%s', (_, english, french) => {
  expect(translate(english)).toBe(french);
});

const text = fc.string({ unit: fc.constantFrom(...'ab *$&{}:.\\é\r', '{a}', '{*rest}', '$1') });

test('any text in a placeholder comes out as it went in', async () => {
  await fc.assert(
    fc.asyncProperty(text, text, async (a, b) => {
      expect(translate(`from ${a} to ${b}.`)).toBe(`vers ${b} depuis ${a}.`);
    }),
  );
});

test('text that holds no phrase is unchanged', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(text), async (lines) => {
      const unknown = lines.join('\n').replaceAll('ab', 'a b');
      expect(translate(unknown)).toBe(unknown);
    }),
  );
});

test('nesting stops at a fixed depth', () => {
  expect(translate('not '.repeat(100_000))).toBe('non '.repeat(12) + 'not '.repeat(100_000 - 12));
});

test('a line that nearly matches in countless ways is given up', () => {
  const line = 'x '.repeat(2048);
  expect(makeTranslator({ '{a} {b} {c} {d} {e} {f} {g} never {h}': 'jamais' })(line)).toBe(line);
});

test('quoted code is never translated, so its marks still fit it', () => {
  expect(translate('no time\n  no walls left\n     ^\nno walls left')).toBe(
    'pas de time\n  no walls left\n     ^\nplus de murs',
  );
});
