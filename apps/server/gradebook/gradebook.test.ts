import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { fillGradebook } from './fill.ts';

const CLASS = [
  { name: 'Ann Example', email: 'aex1@example.org', ids: ['20260101'], team: 'Owls', grade: 6.5 },
  { name: 'Bob Sample', email: '', ids: ['bsa2', '20260102'], team: 'Ants', grade: 0 },
];

async function fill(content, column, students = CLASS) {
  const { bytes, preview } = await fillGradebook(Buffer.from(content), column, students);
  return { ...preview, bytes, text: Buffer.from(bytes).toString() };
}

/** `[a|b]` is a cell that holds `a` before, and `b` afterwards. */
const sides = (text) => ['$1', '$2'].map((side) => text.replace(/\[([^[\]|]*)\|([^[\]|]*)\]/g, side));

test.each([
  [
    'Canvas',
    'Joute (902)',
    `Student,ID,SIS Login ID,Section,Joute (902),Current Score
,,,,Manual Posting,
    Points Possible,,,,8.00,(read only)
"Example, Ann",11,aex1,A,[|6.5],70.00
"Sample, Bob",12,BSA2,A,[3.00|0],90.00
"Student, Test",13,0a1b,A,,
`,
  ],
  [
    'Moodle in French',
    'Devoir : Joute (Brut)',
    '\uFEFFPrénom;"Nom de famille";"Numéro d’identification";"Devoir : Joute (Brut)"\r\nA;E;0020260101;[-|6,5]\r\nB;S;0020260102;[-|0]\r\n',
  ],
  [
    'Moodle with points',
    'Joute',
    'Nom;Courriel;Quiz;Joute\nAnn Example;AEX1@example.org;7.00;[-|6.5]\nBob Sample;b@x.org;-;[-|0]',
  ],
  ['Moodle with a new column', 'Joute', 'Nom;Matricule[|;Joute]\nA;20260101[|;6.5]\nB;20260102[|;0]\n'],
  ['a file with commas for both', 'JOUTE', 'Username,Quiz,Joute\naex1,"7,25",[|"6,5"]\nbsa2[|,,0]\n'],
  [
    'Blackboard',
    'Joute, "final"',
    '"Last Name","First Name","Username"[|,"Joute, ""final"""]\n"Example","Ann","aex1"[|,"6.5"]\n"Sample","Bob","bsa2"[|,"0"]\n',
  ],
  [
    'Brightspace',
    'Joute Points Grade',
    'OrgDefinedId,Username,[|Joute Points Grade,]End-of-Line Indicator\r\n#20260101,#x,[|6.5,]#\r\n#,#bsa2,[|0,]#\r\n',
  ],
])('an export of %s comes back with the grades, and no other change', async (_, column, both) => {
  const [before, after] = sides(both);
  expect(await fill(before, column)).toMatchObject({ text: after, matched: 2, unmatched: [], missing: [] });
});

test('however a file was saved, only the cells of the students who are found change', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'xé07 ,;\t"\n='), maxLength: 5 });
  const format = fc.record({
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
  });
  const encoding = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  );
  const logins = fc.shuffledSubarray(['aex1', 'bsa2', 'cmo3'], { minLength: 1 });
  const students = CLASS.map((student, index) => ({ ...student, grade: index + 7 }));
  await fc.assert(
    fc.asyncProperty(
      logins,
      fc.array(cell, { minLength: 6, maxLength: 6 }),
      format,
      encoding,
      fc.boolean(),
      async (some, cells, saving, encode, hasTitle) => {
        const save = (grades) =>
          encode(
            Papa.unparse(
              [
                ...(hasTitle ? [['Grades of 2027'], ['']] : []),
                ['Remark', 'Username', 'Joute', 'Quiz'],
                ...some.map((login, at) => [cells[at], login, grades[login] ?? '-', cells[at + 3]]),
              ],
              saving,
            ),
          );
        expect(Buffer.from((await fill(save({}), 'Joute', students)).bytes)).toEqual(
          save({ aex1: '7', bsa2: '8' }),
        );
      },
    ),
  );
});

test('a student who is not found is named, on either side, and never given a grade', async () => {
  const text = 'Name,Student ID,Joute\nAnn Example,20260999,4\nBob Married,20260102,5\nCy Model,,\n';
  expect(await fill(text, 'Joute')).toMatchObject({
    text: text.replace(',5', ',0'),
    matched: 1,
    replaced: 1,
    renamed: [{ name: 'Bob Married', knownAs: 'Bob Sample' }],
    unmatched: [
      { row: 2, name: 'Ann Example' },
      { row: 4, name: 'Cy Model' },
    ],
    missing: [{ name: 'Ann Example', team: 'Owls' }],
  });
});

test.each([
  ['a name in another order, case and spelling', 'Student\n"EXAMPLE, Änn"', CLASS, 1],
  ['namesakes in the file', 'Student\nAnn Example\nAnn Example', CLASS, 0],
  ['namesakes in the contest', 'Student\nAnn Example', [CLASS[0], { ...CLASS[1], name: 'Ann Example' }], 0],
  ['a namesake with another address', 'Student,Email\nAnn Example,aex9@example.org', CLASS, 0],
  ['the same login at another school', 'Student,Email\nAda Exact,aex1@example.net', CLASS, 0],
  ["a short number that is another student's", 'Student,ID\nCy Model,12', [{ ...CLASS[0], ids: ['12'] }], 0],
  ["another platform's number", 'Student,ID\nZed Other,1002', [{ ...CLASS[1], ids: ['1002'] }], 0],
  ['ids under any header', 'Dossard,Note\n20260101,', CLASS, 1],
  ['a student in two sections', 'Student,Login,Section\nBob Sample,bsa2,A\nBob Sample,bsa2,B', CLASS, 2],
])('with %s, only what is sure is filled in', async (_, text, students, matched) => {
  expect(await fill(text, 'Joute', students)).toMatchObject({ matched });
});

test("one platform's logins are not another's, even if a few are the same", async () => {
  const students = ['Ann Martin', 'Bob Sample', 'Cy Model', 'Di Mock', 'Ed Fake'].map((name, grade) => ({
    name,
    email: '',
    ids: [['martin', 'bsa2'][grade] ?? `hub${grade}`],
    team: name,
    grade,
  }));
  const [before, after] = sides(
    'Name,Username,Joute\nZed Martin,martin,\nAnn Martin,ama1,[|0]\nBob Sample,bsa2,[|1]\nCy Model,cmo3,[|2]\nDi Mock,dmo4,[|3]\nEd Fake,efa5,[|4]',
  );
  expect(await fill(before, 'Joute', students)).toMatchObject({ text: after, byName: 4 });
});

test.each([
  ['Username,Quiz\naex1,1', undefined, 'Choose the column'],
  ['Username,Quiz\naex1,1', 'Username', 'needs its column "Username"'],
  ['Username,Quiz\naex1,1', '=1+1', 'for a formula'],
  ['Username,Quiz\naex1,1,5', 'Quiz', 'Row 2: it does not fit'],
  ['Quiz,Exam\n1,2', 'Exam', 'who its students are'],
  ['', 'Exam', 'who its students are'],
  ['PK\x03\x04', 'Exam', 'This is a workbook'],
  [Buffer.from('Prénom,Quiz\nZoé,1', 'latin1'), 'Quiz', 'Windows-1252'],
])('%j with the column %s is refused with its cause', (content, column, cause) =>
  expect(fill(content, column)).rejects.toThrow(cause),
);
