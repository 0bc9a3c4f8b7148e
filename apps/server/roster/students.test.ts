// Who each student of a list is, over several imports into one contest.
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nameKey } from '#api/names.ts';
import { planImport } from './changes.ts';
import { parseRoster } from './rows.ts';

/** It stores each import as the server does. `lines` gives such as `7 Owls: Ann, Bob` for each team. */
function contest() {
  let [teams, lastId] = [[], 0];
  async function take(text, choices = {}) {
    const { answer, replacedIds } = planImport(await parseRoster(Buffer.from(text), choices), teams, choices);
    for (const team of teams) team.members = team.members.filter(({ id }) => !replacedIds.includes(id));
    for (const { id, name, number, members } of answer.teams) {
      if (id === undefined)
        teams.push({ id: ++lastId, name, number, nameKey: nameKey(name), firstNameKey: null });
      teams.find((team) => team.name === name).members = members.map((member) => ({
        ...member,
        id: ++lastId,
      }));
    }
    return answer;
  }
  const lines = () =>
    teams.map(
      ({ number, name, members }) => `${number} ${name}: ${members.map((each) => each.name).join(', ')}`,
    );
  return { take, lines, teams };
}

async function after(...imports) {
  const { take, lines } = contest();
  for (const each of imports) await take(...[each].flat());
  return lines();
}

const idsOf = async (text) => (await contest().take(text)).teams[0].members.map(({ ids }) => ids);

test.each([
  [
    'Canvas',
    'Student,ID,SIS User ID,SIS Login ID,Section,Team\n"Example, Ann",11,0020260101,aex1,A,Owls',
    [['aex1', '11', '0020260101']],
  ],
  [
    'Moodle',
    'Prénom;Nom;Nom d’utilisateur;Numéro d’identification;Groupes\nAnn;Example;aex1;007;Owls',
    [['aex1', '007']],
  ],
  [
    'Brightspace',
    'OrgDefinedId,Username,Last Name,First Name,Team\n#0012,#aex1,Example,Ann,Owls',
    [['aex1', '0012']],
  ],
  [
    'Blackboard',
    'Last Name,First Name,Username,Child Course ID,Group\nE,A,aex1,CS1,Owls\nS,B,bsa2,CS1,Owls',
    [['aex1'], ['bsa2']],
  ],
  [
    'a form',
    'Team,Member 1,Student ID 1,Member 2,Student ID 2\nOwls,Ann,1001,Bob,1002',
    [['1001'], ['1002']],
  ],
  [
    'a French registry',
    'Code étudiant;N° dossier;Nom;Prénom;Équipe\ne2600001;70001;Example;Ann;Owls',
    [['e2600001', '70001']],
  ],
  ['a register', 'Roll No,Name,Team\n1001,Ann,Owls\nTBD,Bob,Owls\nTBD,Cy,Owls', [['1001'], [], []]],
  ['a form that counts its rows', 'ID,Name,Phone number,Team\n1,Ann,0600000000,Owls', [[]]],
  ...['22601234.0', '22 601 234', '"22,601,234"', '2.2601234E+07', '"=""22601234"""'].map((cell) => [
    `a spreadsheet that wrote ${cell}`,
    `Student ID,Name,Team\n${cell},Ann,Owls\n#DIV/0!,Bob,Owls`,
    [['22601234'], []],
  ]),
])('the ids of a list from %s are kept, and nothing else', async (_, text, ids) => {
  expect(await idsOf(text)).toEqual(ids);
});

test('a student is recognized by an id first, and keeps what an earlier list gave', async () => {
  const { take, teams } = contest();
  await take(
    'Student ID,Login,Name,Email,Team\n001001,aex1,Ann Example,a@x.org,Owls\n1002,bsa2,Bob Sample,b@x.org,Ants',
  );
  const { changes } = await take('Student ID,Name,Team\n1001,Ann Married,Ants\n1003,Bob Sample,Ants');
  expect(changes.map(({ name, from, to }) => `${name} ${from} ${to}`)).toEqual([
    'Ann Married Owls Ants',
    'Bob Sample null Ants',
    'Bob Sample Ants null',
  ]);
  expect(teams[1].members).toMatchObject([
    { email: 'a@x.org', ids: ['1001', 'aex1'] },
    { email: '', ids: ['1003'] },
  ]);
});

test.each([
  ['numbers', 'Student ID,Name,Team\n1001,Sam,Owls', 'Student ID,Name,Team\n2001,Sam,Ants'],
  ['numbers of two lengths', 'Student ID,Name,Team\n998,Sam,Owls', 'Student ID,Name,Team\n1003,Sam,Ants'],
  ['logins', 'Login,Name,Team\ns1,Sam,Owls', 'Login,Name,Team\ns2,Sam,Ants'],
  ['addresses', 'Email,Name,Team\ns@a.org,Sam,Owls', 'Email,Name,Team\nt@a.org,Sam,Ants'],
  ['nothing but their classmates', 'Name,Team\nSam,Owls\nAnn,Owls', 'Name,Team\nSam,Ants\nBob,Ants'],
])('namesakes of two classes are told apart by %s', async (_, first, second) => {
  expect(await after(first, second)).toEqual([
    expect.stringMatching(/Owls: Sam/),
    expect.stringMatching(/Ants: Sam/),
  ]);
});

test("a place on one class's register is not that place on another's", async () => {
  const list = (name, team) =>
    `Student number,Name,Team\n1,${name} Example,${team}\n2,${name} Sample,${team}`;
  expect(await after(list('Ann', 'Owls'), list('Bob', 'Ants'))).toEqual([
    '1 Owls: Ann Example, Ann Sample',
    '2 Ants: Bob Example, Bob Sample',
  ]);
});

test('rows that are no students are left out, and named', async () => {
  const { teams, withoutTeam, skipped } = await contest().take(`Student,Login,Role,Team
,,,Publication manuelle
    Points Possible,,,
"Example, Ann",aex1,Student,Owls
"Student, Test",0a1b,Student,
Dee Model,dmo_previewuser,Student,
Eve Model,emo,Teaching Assistant,Owls
Fay Model,fmo,,Teachers
Gus Model,gmo,TaEnrollment,Owls`);
  expect([teams.map(({ members }) => members.length), withoutTeam]).toEqual([[1], []]);
  expect(skipped.map(({ row }) => row)).toEqual([2, 3, 5, 6, 7, 8, 9]);
  expect(await after('Name,Role,Team\nAnn,Team leader,Owls\nBob,Student,Owls')).toEqual(['1 Owls: Ann, Bob']);
  expect(await after(['Name,Group\nAnn,TD1\nEve,Teachers\nAverage,', { individuals: true }])).toEqual([
    '1 Team 1: Ann',
  ]);
});

describe('individuals', () => {
  const LIST = 'Name,Student ID\nMartin,1001\nMartin,1002';

  test('each have a team, with their name only if the teacher says so', async () => {
    expect(await after([LIST, { individuals: true }])).toEqual(['1 Team 1: Martin', '2 Team 2: Martin']);
    const named = ['1 Martin: Martin', '2 Martin (2): Martin'];
    expect(await after([LIST, { individuals: true, publicNames: true }])).toEqual(named);
    expect(await after([LIST, { teamColumn: 'Name' }])).toEqual(named);
  });

  test('keep their teams, in whatever order a longer list has them', async () => {
    const student = fc.record({
      name: fc.constantFrom('Martin', 'Léa Martin', 'Lea Martin', 'Team 2'),
      id: fc.integer({ min: 1000, max: 9999 }),
    });
    const students = fc.uniqueArray(student, { selector: ({ id }) => id, minLength: 2 });
    await fc.assert(
      fc.asyncProperty(students, fc.boolean(), async (all, publicNames) => {
        const { take, teams } = contest();
        const enrol = (some) =>
          take(`Name,Student ID\n${some.map(({ name, id }) => `${name},${id}`).join('\n')}`, {
            individuals: true,
            publicNames,
          });
        await enrol(all.slice(1));
        await enrol(all.toReversed());
        expect(teams.map(({ members }) => members.map(({ ids }) => ids))).toEqual(
          [...all.slice(1), all[0]].map(({ id }) => [[String(id)]]),
        );
        expect((await enrol(all)).changes).toEqual([]);
      }),
    );
  });

  test('of another class do not take the teams of those whose numbers they have', async () => {
    const lists = ['Ann Example', 'Di Mock'].map((name) => [
      `Student ID,Name\n1001,${name}`,
      { individuals: true },
    ]);
    expect(await after(...lists)).toEqual(['1 Team 1: Ann Example', '2 Team 2: Di Mock']);
  });

  test('with names alone are not added twice', async () => {
    const list = ['Name\nMartin\nMartin\nAnn', { individuals: true }];
    expect(await after(list, list)).toHaveLength(3);
  });
});

describe('"Team 1" of two classes', () => {
  const HEADER = 'Section,Team,Name';
  const A = `${HEADER}\nA,Team 1,Ann\nA,Team 2,Bob`;
  const B = `${HEADER}\nB,Team 1,Cy\nB,Team 2,Dee`;
  const unsectioned = (list) => list.replace(/^\w+,/gm, '');

  test('is two teams in one file', async () => {
    const both = `${A}\nB,Team 1,Cy`;
    expect(await after(both, both)).toEqual(['1 Team 1 (A): Ann', '2 Team 2 (A): Bob', '101 Team 1 (B): Cy']);
    expect(await after([both, { classes: 'together' }])).toEqual(['1 Team 1: Ann, Cy', '2 Team 2: Bob']);
    expect(await after('Groupe TD;Binôme;Nom;Prénom\nTD1;1;Un;É\nTD2;1;Deux;É')).toEqual([
      '1 Équipe 1 (TD1): É Un',
      '101 Équipe 1 (TD2): É Deux',
    ]);
  });

  test.each([
    ['B', (list) => list],
    ['2', unsectioned],
  ])('is two teams in two files, and each file may come again (%s)', async (note, saved) => {
    const lists = [A, B, `${A}\nA,Team 3,Eve`, `${B}\nB,Team 3,Fay`].map(saved);
    const { take, lines } = contest();
    for (const list of lists) await take(list);
    expect(lines()).toEqual([
      '1 Team 1: Ann',
      '2 Team 2: Bob',
      `101 Team 1 (${note}): Cy`,
      `102 Team 2 (${note}): Dee`,
      '3 Team 3: Eve',
      `103 Team 3 (${note}): Fay`,
    ]);
  });

  test.each([
    [
      'teams mix the classes',
      [`${A}\nA,Team 1,Cy\nB,Team 1,Dee`],
      'Rows 2 and 5 have "Team 1" in two classes',
    ],
    [
      'a name of its own comes again',
      ['Team,Name\nOwls,Ann', 'Team,Name\nOwls,Bob\nAnts,Cy'],
      'Row 2: the contest has a team "Owls"',
    ],
    [
      'the lists cannot be compared',
      [A, 'Team,Email\nTeam 1,a@x.org\nTeam 2,b@x.org'],
      'Row 2: the contest has a team "Team 1"',
    ],
    ['it may be a latecomer', [A, `${HEADER}\nA,Team 1,Cy`], 'Row 2: the contest has a team "Team 1"'],
    [
      'a section has one team',
      [`${HEADER}\nA,Red,Ann`, `${HEADER}\nB,Red,Cy`],
      'Row 2: the contest has a team "Red"',
    ],
  ])('is a question where %s', (_, lists, rows) => expect(after(...lists)).rejects.toThrow(rows));

  test.each(['Tutorial group', 'Filière', 'Section Number'])(
    'is two teams under the header %s',
    async (header) => {
      expect(await after(`${header},Team,Name\n1,T1,Ann\n2,T1,Bob`)).toHaveLength(2);
    },
  );

  test('is two teams under any header, if the names begin again', async () => {
    const list = 'Campus,Team,Name\nX,T1,Ann\nX,T2,Bob\nY,T1,Cy\nY,T2,Dee';
    expect(await after(list)).toHaveLength(4);
  });

  test('gives the first class the teams that are still empty', async () => {
    expect(await after('Team\nTeam 1\nTeam 2', `${A}\nB,Team 1,Cy`)).toEqual([
      '1 Team 1: Ann',
      '2 Team 2: Bob',
      '101 Team 1 (B): Cy',
    ]);
  });

  test("is one team where the platform's id says so", async () => {
    expect(
      await after(
        'name,login_id,sections,group_name,canvas_group_id\nAnn,a1,A,Group 1,71\nBob,b2,B,Group 1,71',
      ),
    ).toEqual(['1 Group 1: Ann, Bob']);
  });

  test('never mixes or loses students, in any order of files', async () => {
    const sizes = fc.array(fc.integer({ min: 2, max: 3 }), { minLength: 2, maxLength: 4 });
    const classes = fc.array(sizes, { minLength: 2, maxLength: 3 });
    const files = fc.array(fc.subarray([0, 1, 2], { minLength: 1 }), { minLength: 1, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(classes, files, fc.constantFrom('Team ', ''), async (teamSizes, picks, word) => {
        const rowsOf = (at) =>
          (teamSizes[at] ?? []).flatMap((size, team) =>
            Array.from(
              { length: size },
              (_, place) => `${'ABC'[at]},${word}${team + 1},Sam ${'xyz'[place]},9${at}${team}${place}`,
            ),
          );
        const { take, teams } = contest();
        for (const pick of [...picks, [0, 1, 2]])
          if (pick.flatMap(rowsOf).length > 0)
            await take(`${HEADER},Student ID\n${pick.flatMap(rowsOf).join('\n')}`);
        const expected = teamSizes.flatMap((own, at) =>
          own.map((size, team) => String(Array(size).fill(`9${at}${team}`))),
        );
        expect(
          teams.map(({ members }) => String(members.map(({ ids }) => ids[0].slice(0, 3)))).sort(),
        ).toEqual(expected);
      }),
    );
  });
});

test('a cell with a team and a lab group is a question, and its answer gives the teams', async () => {
  const list = 'Student,Groups\nAnn,"Castors, TD1"\nBob,"TD1, Loutres"\nCy,TD1\nDee,"Castors, TD2"';
  await expect(after(list)).rejects.toMatchObject({
    said: { code: 'choose-groups', params: { groups: ['TD1', 'Castors', 'Loutres', 'TD2'] } },
  });
  await expect(after([list, { classGroup: ['TD1'] }])).rejects.toThrow('Row 5');
  expect(await after([list, { classGroup: ['TD1', 'TD2'] }])).toEqual([
    '1 Castors: Ann, Dee',
    '2 Loutres: Bob',
  ]);
  expect(await after([list, { classGroup: ['-'] }])).toHaveLength(4);
});
