import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { nameKey } from '#api/names.ts';
import { planRoster } from './roster.ts';
import { parseRoster } from './roster-file.ts';

const read = (content) => parseRoster(Buffer.from(content)).map(({ name, number }) => [name, number]);
const plan = (text, existing = []) =>
  planRoster(
    parseRoster(Buffer.from(text)),
    existing.map(([name, number]) => ({ id: number, name, number, nameKey: nameKey(name) })),
  );

test('a roster reads the same however a spreadsheet saved it', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'abÉçœ;,"\'=#7'), minLength: 1, maxLength: 8 });
  const saving = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
    title: fc.constantFrom([], [['Hackathon 2027, teams; final list'], []], [['Team', '']]),
    header: fc.constantFrom(
      ['name', 'number'],
      [' NAME ', 'Number'],
      ['Équipe', 'N°'],
      ['Nom de l’équipe', 'Numéro'],
    ),
    isFlipped: fc.boolean(),
    encode: fc.constantFrom(
      (text) => text,
      (text) => `\uFEFF${text}`,
      (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    ),
  });
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(name, fc.nat(9999)), { minLength: 1 }),
      saving,
      (teams, { title, header, isFlipped, encode, ...format }) => {
        const rows = [header, ...teams.flatMap((team) => [team, ['', '']])].map((row) =>
          isFlipped ? row.toReversed() : row,
        );
        expect(read(encode(Papa.unparse([...title, ...rows], format)))).toEqual(teams);
      },
    ),
  );
});

test.each([
  [
    'one column, with a comma in a name',
    'name\nBits, Bytes\nZoé',
    [
      ['Bits, Bytes', undefined],
      ['Zoé', undefined],
    ],
  ],
  ['numbers under a longer heading', "N° d'équipe;Équipe\n7;A", [['A', 7]]],
  ['a team number', 'Team ID,Team Name\n7,A', [['A', 7]]],
  [
    'a team called Total',
    'name\nTotal\nA',
    [
      ['Total', undefined],
      ['A', undefined],
    ],
  ],
  ['a class list', 'Nom;Prénom;Équipe\nA;B;Loups', [['Loups', undefined]]],
  [
    'numbers as spreadsheets write them',
    'name;number\nA;07\nB;8,0\nC;',
    [
      ['A', 7],
      ['B', 8],
      ['C', undefined],
    ],
  ],
  ['a header in the plural', 'Équipes\nA', [['A', undefined]]],
  ['a title in the plural', 'Équipes\nNom\nA', [['A', undefined]]],
  ['a title that is also a header word', 'Team\n\nname\nA', [['A', undefined]]],
  [
    'a team called Team',
    'name\nTeam\nA',
    [
      ['Team', undefined],
      ['A', undefined],
    ],
  ],
])('%s', (_what, text, teams) => expect(read(text)).toEqual(teams));

test.each([
  [Buffer.from('name\nLes Lièvres', 'latin1'), 'Windows-1252'],
  ['Équipe;Nom\n7;Alpha', 'which column'],
  ['Nom;Prénom;Groupe\nA;B;Loups', 'which column'],
  ['name,number\nA,7\nTOTAL,7\n', 'Row 3: "TOTAL" looks like a footer'],
  ['```\nname\nA\n```', 'looks like a footer'],
  ['PK\x03\x04', 'not a CSV file'],
  ['Wolves\nOwls', 'a column called "name"'],
  ['name,number\n', 'no team'],
  ['name,number\nA,1.000', 'Row 2: "1.000" is not a whole number'],
  ['name,number\n,4', 'Row 2: A name cannot be empty'],
  ['name,number\nA,1\n"B,2\nC,3', 'Row 3: it does not fit'],
  ['number,name\n1,Bits, Bytes', 'Row 2: it does not fit'],
])('%j is refused with its cause', (content, cause) => expect(() => read(content)).toThrow(cause));

test('a team is added once, and a free number is one that no later row claims', () => {
  expect(plan('name,number\nA,\nLES LIEVRES,\nB,2\na,', [['Les Lièvres', 1]])).toEqual([
    { name: 'A', number: 3, isNew: true, isNumberChosen: true },
    { id: 1, name: 'Les Lièvres', number: 1, isNew: false },
    { name: 'B', number: 2, isNew: true },
  ]);
  expect(() => plan('name,number\nA,1', [['B', 1]])).toThrow('already belongs to B');
  expect(() => plan('name,number\nA,1\nA,2')).toThrow('Row 3: A already has the number 1');
});
