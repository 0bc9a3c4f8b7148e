import { expect, test } from 'vitest';
import { makeCsv } from './csv.ts';

test.each([
  ['=1+1', `"'=1+1"`],
  ['007', `"'007"`],
  ['3-7', `"'3-7"`],
  ['1e5', `"'1e5"`],
  ['TRUE', `"'TRUE"`],
  ['14 juillet', `"'14 juillet"`],
  ['Août 2027', `"'Août 2027"`],
  ['Mar-3', `"'Mar-3"`],
  ['2027-01-01T10:00', `"'2027-01-01T10:00"`],
  ['3 PM', `"'3 PM"`],
  ['#N/A', `"'#N/A"`],
  ['Mars', 'Mars'],
  ['Mars Attacks 2', 'Mars Attacks 2'],
  ['a,=1', '"a,=1"'],
  ['42 Wolves', '42 Wolves'],
  ['Zoé', 'Zoé'],
])('the name %s stays text', (name, cell) =>
  expect(makeCsv([[name, 3]], 'semicolon')).toBe(`\uFEFF${cell};3\r\n`),
);

test('half points have the decimal mark that goes with the separator', () => {
  expect([makeCsv([[6.5]], 'comma'), makeCsv([[6.5]], 'semicolon')]).toEqual([
    '\uFEFF6.5\r\n',
    '\uFEFF"6,5"\r\n',
  ]);
});
