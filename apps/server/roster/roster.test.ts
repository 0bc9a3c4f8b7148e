import { readFileSync } from 'node:fs';
import { utils, write } from '@e965/xlsx';
import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { nameKey } from '#api/names.ts';
import { LIMITS } from '#core/limits.ts';
import { planImport } from './changes.ts';
import { readRoster } from './read.ts';

const asTeam = ([name, number]) => ({ id: number, name, number, nameKey: nameKey(name), firstNameKey: null });

async function plan(content, { existing = [], stored = [], ...choices } = {}) {
  const teams = existing.map(asTeam).map((team) => ({
    ...team,
    members: stored.filter((member) => member.team === team.name).map((member) => ({ ids: [], ...member })),
  }));
  const { answer, replacedIds } = planImport(await readRoster(Buffer.from(content), choices), teams, choices);
  return { ...answer, replacedIds, members: answer.teams.map(({ members }) => members) };
}

/** Such as `7 Wolves: Ada <a@x.org>, Bo`. A number that Joute chose is `?`, and so is the team of those with none. */
async function read(content, options) {
  const { teams, members, withoutTeam } = await plan(content, options);
  const list = (people) =>
    people.map(({ name, email }) => `${name} <${email}>`.replace(' <>', '')).join(', ');
  const lines = teams.map(
    ({ name, number, isNumberChosen }, index) =>
      `${isNumberChosen ? '?' : number} ${name}: ${list(members[index])}`,
  );
  return [...lines, `?: ${list(withoutTeam)}`]
    .map((line) => line.replace(/: $/, ''))
    .filter((line) => line !== '?');
}

const saving = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t'),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  quotes: fc.boolean(),
  title: fc.constantFrom([], [['Hackathon 2027, teams; final list'], []], [['Team', '']]),
  isFlipped: fc.boolean(),
  encode: fc.constantFrom(
    (text) => text,
    (text) => `\uFEFF${text}`,
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ),
});

async function readSaved(header, body, { title, isFlipped, encode, ...format }) {
  const rows = [header, ...body.flatMap((row) => [row, row.map(() => '')])];
  const text = Papa.unparse([...title, ...rows.map((row) => (isFlipped ? row.toReversed() : row))], format);
  return (await readRoster(Buffer.from(encode(text)), {})).rows;
}

const name = fc.string({ unit: fc.constantFrom(...'bcÉçœ;,"\'=#7'), minLength: 1, maxLength: 8 });

test('a list of teams reads the same however a spreadsheet saved it', async () => {
  const header = fc.constantFrom(
    ['name', 'number'],
    [' NAME ', 'Number'],
    ['name', 'id'],
    ['Nom de l’équipe', 'Numéro'],
    ['Équipe', 'N°'],
  );
  await fc.assert(
    fc.asyncProperty(
      header,
      fc.array(fc.tuple(name, fc.nat(9999)), { minLength: 1 }),
      saving,
      async (...drawn) => {
        expect((await readSaved(...drawn)).map(({ name, number }) => [name, number])).toEqual(drawn[1]);
      },
    ),
  );
});

test("so does a list of students, and a student's number is never a team's", async () => {
  const header = fc.constantFrom(
    ['ID', 'Name', 'Email', 'Team name'],
    ['N° étudiant', 'Nom', 'Courriel', 'Nom du groupe'],
    ['user_id', 'name', 'login_id', 'group_name'],
  );
  const students = fc
    .array(fc.tuple(name, name), { minLength: 1 })
    .map((pairs) =>
      pairs.map(([student, team], index) => [index + 101, `Z${student}`, `s${index}@x.org`, team]),
    );
  await fc.assert(
    fc.asyncProperty(header, students, saving, async (...drawn) => {
      expect((await readSaved(...drawn)).map(({ name, number, members }) => [name, number, members])).toEqual(
        drawn[1].map(([id, name, email, team]) => [team, undefined, [{ name, email, ids: [String(id)] }]]),
      );
    }),
  );
});

test.each([
  ['one column, with a comma in a name', 'name\nBits, Bytes\nZoé', ['? Bits, Bytes', '? Zoé']],
  ['numbers under a longer heading', "N° d'équipe;Équipe\n7;A", ['7 A']],
  ['a team number', 'Team ID,Team Name\n7,A', ['7 A']],
  ['a plain id', 'id,name\n7,A', ['7 A']],
  ["a row's id beside the team's number", 'ID,Team name,Team number\n1,A,7', ['7 A']],
  ['a team called Total', 'name\nTotal\nA', ['? Total', '? A']],
  ['numbers as spreadsheets write them', 'name;number\nA;07\nB;8,0\nC;', ['7 A', '8 B', '? C']],
  ['a header in the plural', 'Équipes\nA', ['? A']],
  ['a title in the plural', 'Équipes\nNom\nA', ['? A']],
  ['a title that is also a header word', 'Team\n\nname\nA', ['? A']],
  ['a team called Team', 'name\nTeam\nA', ['? Team', '? A']],
  [
    'a number in a name',
    'Team\nÉquipe 3\nGroup #04 - Owls\nApollo 13',
    ['3 Équipe 3', '4 Group #04 - Owls', '? Apollo 13'],
  ],
  ['a class list', 'Nom;Prénom;Groupe\nUn;Élève;Loups', ['? Loups: Élève Un']],
  ['teams that have only a number', 'Équipe;Nom;Prénom\n3;Un;É\n3;Deux;É', ['3 Équipe 3: É Un, É Deux']],
  [
    'students with no team',
    'First name,Last name,Groups\nS,One,Owls\nS,Two,\nS,Three,No groups',
    ['? Owls: S One', '?: S Two, S Three'],
  ],
  [
    'a team beside a lab group',
    'Student,Group,Team\nOne,Lab A,Owls\nTwo,Lab A,Ants',
    ['? Owls: One', '? Ants: Two'],
  ],
  [
    'a form with a row for each team',
    'Timestamp,Team name,Member 1,Email 1,Member 2,Email 2\nx,Owls,One,a@x.org,Two,b@x.org\nx,Ants,Three,c@x.org,,',
    ['? Owls: One <a@x.org>, Two <b@x.org>', '? Ants: Three <c@x.org>'],
  ],
  [
    'a partner',
    "Your name,Team name,Partner's name,Partner's email\nOne,Owls,Two,b@x.org\nThree,Ants,N/A,-",
    ['? Owls: One, Two <b@x.org>', '? Ants: Three'],
  ],
  [
    'a list that has its sender too',
    'Email,Name,Team name,Team members\na@x.org,S One,Owls,"One, S; Two, S <b@x.org>"',
    ['? Owls: S One <a@x.org>, Two, S <b@x.org>'],
  ],
  [
    'a French registry',
    "Nom patronymique;Nom d'usage;Prénom;Groupe TD;Binôme\nUn;;É;TD1;Loups\n;;;4 inscrits;",
    ['? Loups: É Un'],
  ],
  [
    'logins beside names',
    'github_username,roster_identifier,group_name\ns1,One,Owls\ns2,Two,Not in a group',
    ['? Owls: One', '?: Two'],
  ],
  ['members in one cell', 'Team,Members\nOwls,"One, Two"', ['? Owls: One, Two']],
  [
    'GitHub Classroom',
    'identifier,github_username,github_id,name,group_name\na@x.org,one,11,One,Owls\nb@x.org,,,,',
    ['? Owls: One <a@x.org>', '?:  <b@x.org>'],
  ],
  [
    'a student who answered twice',
    'Name,Email,Team\nOne,a@x.org,Owls\nOne,A@x.org,Owls',
    ['? Owls: One <a@x.org>'],
  ],
  [
    'a surname beside a name',
    'Name,Surname,Team\nAnn,Example,Owls\nAnn,Sample,Owls',
    ['? Owls: Ann Example, Ann Sample'],
  ],
  [
    'a surname beside a whole name',
    'Full name,Surname,Team\nAnn Example,Example,Owls',
    ['? Owls: Ann Example'],
  ],
  ['a date of birth', 'Nom;Prénom;Naissance;Équipe\nUn;É;01/02/2007;Loups', ['? Loups: É Un']],
  ['a surname under another header', 'Nom légal;Prénom usuel;Équipe\nUn;É;Loups', ['? Loups: É Un']],
  ['two first names', 'Nom;Prénom 1;Prénom 2;Équipe\nUn;É;F;Loups', ['? Loups: É F Un']],
  ['headers that come again', 'Équipe;Nom;Prénom;Nom;Prénom\nLoups;Un;É;Deux;É', ['? Loups: É Un, É Deux']],
  ...[
    'Member,Member',
    'Student A,Student B',
    'First member,Second member',
    'Members,',
    'Captain,Member 2',
    'Nom et prénom du premier membre,Nom et prénom du deuxième membre',
  ].map((headers) => [`the headers ${headers}`, `Team,${headers}\nOwls,One,Two`, ['? Owls: One, Two']]),
  ['a mark for the captain', 'Name,Captain,Team\nOne,yes,Owls', ['? Owls: One']],
  ["a row's id beside its members", 'Team,ID,Member 1\nOwls,7,One', ['? Owls: One']],
  ["a tutor's address", 'Name,Tutor email,Team\nOne,t@x.org,Owls\nTwo,t@x.org,Owls', ['? Owls: One, Two']],
  ['names in capitals after a word', 'name\nLes CASTORS\nLes LOUTRES', ['? Les CASTORS', '? Les LOUTRES']],
  [
    'names with other words',
    'Preferred First Name,Legal Last Name,Team\nAnn,Example,Owls',
    ['? Owls: Ann Example'],
  ],
  [
    'two surnames',
    'First name,First surname,Second surname,Team\nAnn,Example,Sample,Owls',
    ['? Owls: Ann Example Sample'],
  ],
  ["a student's home", 'Student address,Student,Team\n1 High St,One,Owls', ['? Owls: One']],
  ["a tutor's name", 'Name,Tutor first name,Tutor last name,Team\nOne,T,Two,Owls', ['? Owls: One']],
  ['a surname alone', 'Surname,Team\nExample,Owls', ['? Owls: Example']],
  ['a middle name', 'Forename,Middle name,Family name,Team\nAnn,Bo,Example,Owls', ['? Owls: Ann Bo Example']],
  [
    'a name in use where the other is missing',
    "Nom;Nom d'usage;Prénom;Binôme\nUn;;É;Loups\n;Deux;É;Loups",
    ['? Loups: É Un, É Deux'],
  ],
  [
    'namesakes with their numbers',
    'Student ID,Name,Team\n1001,Sam,Owls\n1002,Sam,Owls',
    ['? Owls: Sam, Sam'],
  ],
  ['namesakes with nothing else', 'Name,Team\nSam,Owls\nSam,Owls', ['? Owls: Sam, Sam']],
  ['namesakes in one row', 'Team,Member 1,Member 2\nOwls,Sam,Sam\nOwls,Sam,Sam', ['? Owls: Sam, Sam']],
  ['a student in two sections', 'Student,Login,Section,Team\nSam,s1,A,Owls\nSam,S1,B,Owls', ['? Owls: Sam']],
  ['numbers with a sign', 'Team,Number,Member 1\nOwls,#3,One\nAnts,n° 1,Two', ['3 Owls: One', '1 Ants: Two']],
  [
    "a number on a team's first row alone",
    'Team,Number,Student\nOwls,3,One\nOwls,,Two',
    ['3 Owls: One, Two'],
  ],
  [
    'students left unassigned',
    'Student,Team\nOne,Owls\nTwo,Unassigned\nThree,Non affecté',
    ['? Owls: One', '?: Two, Three'],
  ],
  [
    'a team with students of two sections',
    'Student,Section,Team\nOne,A,Owls\nTwo,B,Owls',
    ['? Owls: One, Two'],
  ],
  ['a comma in the name of a team', 'Student,Groups\nOne,"Bits, Bytes"', ['? Bits, Bytes: One']],
  ['invisible and foreign letters', 'Team\nCastors\nCas\u200Btors\n\u0421astors', ['? Castors']],
])('%s', async (_what, text, teams) => expect(await read(text)).toEqual(teams));

test.each([
  [Buffer.from('name\nLes Lièvres', 'latin1'), 'Windows-1252'],
  ['Équipe;Nom\n7;Alpha', 'which column'],
  ['Name,Email\nOne,a@x.org', 'may be teams or students'],
  ['name,number\nA,7\nTOTAL,7\n', 'Row 3: "TOTAL" looks like a footer'],
  ['```\nname\nA\n```', 'looks like a footer'],
  ['Student,Team\nOne,Owls\n```', 'looks like a footer'],
  ['Student,Team\nOne,#REF!\nTwo,3\nThree,1', 'Row 2: "#REF!" is not a whole number'],
  ['Last name,First name,Group,Choice\nOne,S,Lab A,Owls', 'which column'],
  ['Student,Groups\nOne,"Lab A, Owls"\nTwo,"Lab B, Owls"', 'lists several groups'],
  ['Student,Team\nOne,"Owls, TD1"', 'Row 2: "Owls, TD1" lists several groups'],
  ['Team,Number,Member 1\nOwls,three,One\nAnts,1,Two', 'Row 2: "three" is not a whole number'],
  ['Team,Number,Student\nOwls,3,A\nOwls,3,B\nOwls,4,C', 'Row 4: Owls already has the number 3'],
  ['Student ID,Name,Team\n1001,One,Owls\n1001,Two,Owls', 'Rows 2 and 3 give 1001 to different students'],
  [
    'Student ID,Name,Team\n2.02601E+11,One,Owls',
    'Row 2: "2.02601E+11" is a number that a spreadsheet has rounded',
  ],
  ...[
    'Name,Student ID\nAnn Example,20260101',
    'Name,Class,Date of birth\nAnn Example,A,2007-01-01',
    'Nom;Moyenne\nAnn Example;12',
    'id,name\n20260101,Ann Example',
    'id,name\naex1,Ann Example',
    'identifier,github_username,github_id,name\nAnn Example,aex,11,Ann Example',
    'identifier,github_username,github_id,name\n,,,Ann Example',
    'Name\n"Example, Ann"\n"Sample, Bob"',
    'Nom\nEXAMPLE Ann\nSAMPLE Bob\nde MODEL Cy',
    'N°;Nom\n1;Ann EXAMPLE\n2;Bob SAMPLE',
    'Name,Student ID,Partner\nAnn Example,2600001,Bob Sample',
    'Your name,Teammates\nAnn Example,Bob Sample',
  ].map((list) => [list, 'may be teams or students']),
  ['Nom;Prénom;Binôme\nUn;É;É Deux\nDeux;É;É Un', "each student's partner"],
  ['Team,Number,Member 1\nOwls,Team 3,One', 'Row 2: "Team 3" is not a whole number'],
  [
    'Student,Team\nOne,"Owls,TD1"\nTwo,"Ants, Tuesday lab"',
    'Row 3: "Ants, Tuesday lab" lists several groups',
  ],
  ['PK\x03\x04', 'cannot be read as a spreadsheet'],
  ['%PDF\0', 'not a CSV file'],
  ['Wolves\nOwls', 'a column called "name"'],
  ['name,number\n', 'no team'],
  ['name,number\nA,1.000', 'Row 2: "1.000" is not a whole number'],
  ['name,number\n,4\nA,5', 'Row 2: A name cannot be empty'],
  ['name,number\n,4', 'which column'],
  ['name,number\nA,1\n"B,2\nC,3', 'Row 3: it does not fit'],
  ['number,name\n1,Bits, Bytes', 'Row 2: it does not fit'],
  ['Team\nPêcheurs\nPécheurs', 'Row 2 has "Pêcheurs", and row 3 has "Pécheurs"'],
  ['Name,Email,Team\nOne,a@x.org,Owls\nOne,a@x.org,Ants', 'Rows 2 and 3 put a@x.org in different teams'],
  [
    'Name,Email,Groups\nOne,a@x.org,Owls\nTwo,b@x.org,"Lab 2, Owls"',
    'Row 3: "Lab 2, Owls" lists several groups',
  ],
])('%j is refused with its cause', (content, cause) => expect(read(content)).rejects.toThrow(cause));

test('a team and a contest have a limit on their students, with those who are already there', async () => {
  const list = (count, teams) =>
    `Team,Email\n${Array.from({ length: count }, (_, index) => `T${index % teams},s${index}@x.org`).join('\n')}`;
  expect((await plan(list(LIMITS.membersPerTeam, 1))).members[0]).toHaveLength(LIMITS.membersPerTeam);
  await expect(plan(list(LIMITS.membersPerTeam + 1, 1))).rejects.toThrow(
    'Row 102: T0 has more than 100 students',
  );
  const stored = Array.from({ length: LIMITS.membersPerContest - 1 }, (_, id) => ({
    id,
    name: '',
    email: `o${id}@x.org`,
    team: 'Old',
  }));
  const existing = [['Old', 1]];
  expect((await plan(list(1, 1), { existing, stored })).changes).toHaveLength(1);
  await expect(plan(list(2, 1), { existing, stored })).rejects.toThrow('at most 10000 students');
});

test("the organizer's choices settle a doubt", async () => {
  expect(await read('Équipe;Nom\n7;Alpha', { teamColumn: 'Nom' })).toEqual(['7 Alpha']);
  expect(await read('Équipe;Nom\n7;Alpha', { teamColumn: 'Équipe' })).toEqual(['7 Équipe 7: Alpha']);
  expect(await read('id,name\n7,A', { numberColumn: '-' })).toEqual(['? A']);
  expect(await read('Name,Email\nOne,a@x.org', { teamColumn: 'Name' })).toEqual(['? One: One <a@x.org>']);
  expect(await read('Team\nPêcheurs\nPécheurs', { ignoreAccents: true })).toEqual(['? Pêcheurs']);
  await expect(read('name\nA', { teamColumn: 'Squad' })).rejects.toThrow('no column called "Squad"');
});

test('a team is added once, and a free number is one that no later row claims', async () => {
  const existing = [['Les Lièvres', 1]];
  expect((await plan('name,number\nA,\nLES LIEVRES,\nB,2\na,', { existing })).teams).toMatchObject([
    { name: 'A', number: 3, isNew: true, isNumberChosen: true },
    { id: 1, name: 'Les Lièvres', number: 1, isNew: false, listedAs: 'LES LIEVRES' },
    { name: 'B', number: 2, isNew: true },
  ]);
  await expect(plan('name\nLes Liévres', { existing })).rejects.toThrow(
    'the contest has a team "Les Lièvres"',
  );
  await expect(plan('name,number\nA,1', { existing })).rejects.toThrow('already belongs to Les Lièvres');
  await expect(plan('name,number\nA,1\nA,2')).rejects.toThrow('Row 3: A already has the number 1');
});

test('a new team that is another but for its punctuation is pointed out', async () => {
  const { teams } = await plan('name\nOwls!\nRed ants\nRed-Ants\nC\nC++', { existing: [['Owls', 1]] });
  expect(teams.map(({ resembles }) => resembles)).toEqual([
    'Owls',
    'Red-Ants',
    'Red ants',
    undefined,
    undefined,
  ]);
});

test('importing again shows who joins, moves and leaves, and spares the teams that it does not list', async () => {
  const stored = ['Owls', 'Owls', 'Owls', 'Bees'].map((team, id) => ({
    id,
    name: `S${id}`,
    email: `${id}@x.org`,
    team,
  }));
  const existing = [
    ['Owls', 1],
    ['Bees', 2],
  ];
  const { changes, replacedIds, members } = await plan('Student,Team\nS0,Owls\nS1,Ants\nNew,Ants', {
    existing,
    stored,
  });
  expect(changes.map(({ name, from, to }) => `${name} ${from} ${to}`)).toEqual([
    'S1 Owls Ants',
    'New null Ants',
    'S2 Owls null',
  ]);
  expect([replacedIds, members[0]]).toEqual([[0, 1, 2], [{ name: 'S0', email: '0@x.org', ids: [] }]]);
});

describe('a workbook', () => {
  test.each(['ods', 'xlsx', 'xls'])('that LibreOffice saved as .%s, with merged cells', async (ending) => {
    expect(await read(readFileSync(`test/support/libreoffice/class-list.${ending}`))).toEqual([
      '? Les Lièvres: Élève Un <un@example.org>, Élève Deux <deux@example.org>',
      '7 Équipe 7: Élève Trois <trois@example.org>',
      '? Hiboux: Élève Quatre <quatre@example.org>',
      '?: Élève Cinq <cinq@example.org>',
    ]);
  });

  test('with two lists asks which', async () => {
    const book = utils.book_new();
    for (const team of ['Owls', 'Ants'])
      utils.book_append_sheet(book, utils.aoa_to_sheet([['Team'], [team]]), team);
    const bytes = write(book, { type: 'buffer', bookType: 'xlsx' });
    await expect(read(bytes)).rejects.toThrow('which sheet');
    expect(await read(bytes, { sheet: 'Ants' })).toEqual(['? Ants']);
  });

  test.each(['ods', 'xlsx'])('saved as .%s with a hidden sheet ignores it', async (ending) => {
    expect(await read(readFileSync(`test/support/libreoffice/hidden-sheet.${ending}`))).toEqual(['? Owls']);
  });

  test('keeps every figure of a long number', async () => {
    const book = utils.book_new(
      utils.aoa_to_sheet([
        ['Student ID', 'Team'],
        [202601010001234, 'Owls'],
      ]),
    );
    const { members } = await plan(write(book, { type: 'buffer', bookType: 'xlsx' }));
    expect(members[0][0].ids).toEqual(['202601010001234']);
  });

  test('that unpacks to too much is refused', async () => {
    await expect(read(zipSync({ 'content.xml': new Uint8Array(2 ** 26 + 1) }, { level: 1 }))).rejects.toThrow(
      'holds too much',
    );
  });
});
