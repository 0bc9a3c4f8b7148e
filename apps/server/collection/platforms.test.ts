// Each platform's download, with the people and the file names that could mislead.
import * as fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { RAR, zipOf } from '../../../test/support/zips.ts';
import { unpack } from './files.ts';
import { planCollection } from './plan.ts';

/** From each team's name to its members, each a name and then ids. */
const teamsOf = (list) =>
  Object.entries(list).map(([name, members], index) => ({
    id: index + 1,
    number: index + 1,
    name,
    members: members.map(([name, ...ids]) => ({ name, email: '', ids })),
    entry: null,
    latest: null,
  }));
const CLASS = {
  Otters: [
    ['Ann Example', '11', 'aex1'],
    ['Éloïse-Marie de l’Essai', '14', 'e_essai'],
  ],
  Minimax: [['Bob Sample', '12', 'bsa2']],
  Herons: [['Cy Model', '13', 'cmo3']],
};

const strategy = (mark) => `// ${mark}\nexport const decidePlay = () => '${mark}';`;
const importing = (path) => `import { pick } from '${path}'; export const decidePlay = pick;`;
const helper = (mark) => `export const pick = () => '${mark}';`;

/** `files` is a list of paths, or gives each path's content. */
async function collect(files, { teams = CLASS, fileName = 'all.zip', published = [], ...choices } = {}) {
  const contents = Array.isArray(files)
    ? Object.fromEntries(files.map((path) => [path, strategy(path)]))
    : files;
  return planCollection(
    await unpack([{ fileName, bytes: zipOf(contents) }], 2 ** 20),
    Array.isArray(teams) ? teams : teamsOf(teams),
    [],
    { leaveOut: [], give: [], ...choices },
    {
      settings: { languages: ['typescript', 'python'], uploadMb: 1 },
      published: { starters: published, house: [] },
    },
  );
}
const outcome = ({ team, fate, candidates = [] }) =>
  [team?.name, fate, ...candidates.map(({ name }) => `${name}?`)].filter(Boolean).join(' ');
const outcomes = async (...given) => (await collect(...given)).map(outcome);
const packed = ({ upload }) =>
  Object.fromEntries(
    Object.entries(unzipSync(upload.bytes)).map(([path, bytes]) => [path, String(Buffer.from(bytes))]),
  );

const moodle = (author, file = 'bot.ts') => `${author}_assignsubmission_file/${file}`;
const blackboard = (login, day, rest = '_bot.ts') =>
  `Final_1_${login}_attempt_2026-03-0${day}-10-00-00${rest}`;
const brightspace = (day, file = 'bot.ts', author = '11-900 - Ann Example') =>
  `${author} - Mar ${day}, 2026 900 PM/${file}`;

describe('the author', () => {
  test.each([
    [moodle('Cy Model_7', 'minimax.ts'), 'Herons new'],
    [moodle('MODEL Cy_12'), 'Herons new'],
    [moodle('cmo3 Cy Model_7'), 'Herons new'],
    [moodle('DE LESSAI Eloise-Marie_7'), 'Otters new'],
    [moodle('Herons_4', 'Otters/Ann Example.ts'), 'Herons new'],
    [moodle('Équipe 3_4'), 'Herons new'],
    [moodle('Herons-Cy Model_7'), 'Herons new'],
    [moodle('Herons-Participant_7'), 'Herons new'],
    [moodle('Groupe par défaut-Cy Model_7'), 'Herons new'],
    ['Cy Model_7_assignsubmission_file_Ann Example_1_assignsubmission_file_bot.ts', 'Herons new'],
    [moodle('Cy Model_7', moodle('Ann Example_1')), 'Herons new'],
    [moodle('Cy Model_7', 'IATeam09.ts'), 'Herons new'],
    [moodle('Cy Model_7', 'IATeam01.ts'), 'disputed Herons? Otters?'],
    [moodle('Marie-Ann Example_7', 'IATeam01.ts'), 'disputed Otters?'],
    [moodle('Participant_11', 'IATeam01.ts'), 'unknown-author'],
    [moodle('Groupe par défaut', 'IATeam01.ts'), 'unknown-author'],
    [`Otters/${moodle('Dee Outsider_8', 'IATeam01.ts')}`, 'unknown-author'],
    ['modelcy_13_501_minimax.ts', 'Herons new'],
    ['modelcy_13_501_IATeam-1.ts', 'disputed Herons? Otters?'],
    ['Test_cmo3_attempt_2026-03-01-10-00-00_IATeam03.py', 'Herons new'],
    ['#1-Cy Model_7_assignsubmission_file_bot.ts', 'Herons new'],
    ['modelcy_LATE_99_501_minimax.ts', 'Herons new'],
    ['model--cy-late_13_501_2_bot.ts', 'Herons new'],
    ['modelcyril_13_501_bot.ts', 'Herons new'],
    ['delessaiéloïsemarie_99_501_bot.ts', 'Otters new'],
    ['herons_13_501_bot.ts', 'Herons new'],
    ['modelcy_11_501_bot.ts', 'Herons new'],
    ['modelcy_13_501_Ann Example_1_assignsubmission_file_bot.ts', 'Herons new'],
    ['outsiderdee_11_501_IATeam01.ts', 'disputed Otters?'],
    ['outsiderdee_8_501_IATeam01.ts', 'unknown-author'],
    ['LATE_anon_aB3dE_501_IATeam01.ts', 'unknown-author'],
    [blackboard('CMO3', 1, '_minimax.ts'), 'Herons new'],
    [blackboard('e_essai', 1), 'Otters new'],
    [blackboard('Herons', 1), 'Herons new'],
    ['Minimax_cmo3_Tentative_2026-03-01-10-00-00_bot_1_2_b.ts', 'Herons new'],
    [blackboard('dou8', 1, '_IATeam01.ts'), 'unknown-author'],
    [brightspace(1, 'minimax.ts', '13-900 - Cy Model'), 'Herons new'],
    [brightspace(1, 'bot.ts', '99-900 - cmo3 Cy Model'), 'Herons new'],
    [brightspace(1, 'bot.ts', '11-900 - Herons - Cy Model'), 'Herons new'],
    ['13-900 - Cy Model - Mar 1, 2026 900 PM - Otters - final.ts', 'Herons new'],
    [brightspace(1, 'IATeam01.ts', '8-900 - Dee Outsider'), 'unknown-author'],
    ['minimax-submissions/minimax-cmo3/src/otters.ts', 'Herons new'],
    ['final-submissions/final-herons/minimax.ts', 'Herons new'],
    ['Final-03-01-2026-10-00-00/cmo3/minimax.ts', 'Herons new'],
    ['minimax-cmo3-main/otters.ts', 'Herons new'],
    ['final-submissions/final-dou8/IATeam01.ts', 'unknown-author'],
    ['Final-03-01-2026-10-00-00/dou8/IATeam01.ts', 'unknown-author'],
  ])('of %s: %s', async (path, expected) => expect(await outcomes([path])).toEqual([expected]));

  test.each(['cs_101_2_all.zip', 'tp-minimax.zip', 'aex1.zip'])(
    'is not the download %s',
    async (fileName) => {
      expect(await outcomes([moodle('Cy Model_7')], { fileName })).toEqual(['Herons new']);
    },
  );

  test('is not looked for in a plain zip', async () => {
    for (const fileName of ['cs_101_2_all.zip', 'tp-minimax.zip'])
      expect(await outcomes(['IATeam01.ts', 'Herons/bot.ts'], { fileName })).toEqual([
        'Otters new',
        'Herons new',
      ]);
    expect(await outcomes(['tp-otters/a.ts', 'tp-minimax/a.ts', 'tp-herrons/IATeam03.ts'])).toEqual([
      'Otters new',
      'Minimax new',
      'Herons new',
    ]);
  });

  test('of repositories that were zipped without their folder', async () => {
    expect(await outcomes(['ttt-aex1/bot.ts', 'ttt-dou8/IATeam01.ts'])).toEqual([
      'Otters new',
      'unknown-author',
    ]);
    expect(await outcomes(['ttt-otters/minimax.ts', 'ttt-strangers/IATeam01.ts'])).toEqual([
      'Otters ambiguous',
      'Otters ambiguous',
    ]);
  });

  test('is told from a namesake by an id or an accent, and never by a file', async () => {
    const teams = {
      'Team 1': [['Sam Example', '21']],
      'Team 2': [['Sam Example', '022']],
      'Team 3': [['Sâm Example']],
    };
    expect(
      await outcomes(['examplesam_22_1_a.ts', 'examplesam_21_2_a.ts', 'examplesâm_9_3_a.ts'], {
        teams: { ...teams },
      }),
    ).toEqual(['Team 2 new', 'Team 1 new', 'Team 3 new']);
    expect(
      await outcomes([moodle('Sam Example_21', 'IATeam01.ts'), moodle('Sâm Example_22')], { teams }),
    ).toEqual(['disputed Team 1? Team 2?', 'Team 3 new']);
    expect(await outcomes([moodle('Team 2-Sam Example_1')], { teams })).toEqual(['Team 2 new']);
  });

  test('is not proved by an id that two students hold', async () => {
    const teams = { A: [['Sam Example', '21']], B: [['Sam Example']], C: [['Cy Model', '21']] };
    expect(await outcomes(['examplesam_21_1_a.ts'], { teams })).toEqual(['disputed A? B?']);
    expect(await outcomes(['modelcy_21_1_a.ts'], { teams })).toEqual(['C new']);
    expect(await outcomes([blackboard('21', 1)], { teams })).toEqual(['disputed A? C?']);
  });

  test('with a longer name needs an id of the kind that the list has', async () => {
    expect(await outcomes(['modelcyril_13_1_a.ts', 'exampleann_11_2_a.ts'])).toEqual([
      'Herons new',
      'Otters new',
    ]);
    expect(await outcomes(['modelcyril_13_1_a.ts', 'exampleann_98_2_a.ts'])).toEqual([
      'disputed Herons?',
      'Otters new',
    ]);
  });

  test('with a nickname needs an id that nobody else could have', async () => {
    const teams = { Otters: [['Robert Sample', '12', '20270012']] };
    const of = async (author) => outcomes([`${author}_1_a.ts`], { teams });
    expect(await of('samplebob_20270012')).toEqual(['Otters new']);
    expect(await of('samplebob_12')).toEqual(['disputed Otters?']);
    expect(await of('outsiderdee_20270012')).toEqual(['disputed Otters?']);
  });

  test('may be in a team whose students are not listed', async () => {
    expect(
      await outcomes([moodle('Dee Outsider_8', 'IATeam04.ts')], { teams: { ...CLASS, Foxes: [] } }),
    ).toEqual(['disputed Foxes?']);
  });

  test('may be a namesake who is in no team', async () => {
    expect(await outcomes([moodle('Cy Model_1'), moodle('Cy Model_2')])).toEqual([
      'disputed Herons?',
      'disputed Herons?',
    ]);
    expect(await outcomes(['modelcy_13_1_a.ts', 'modelcy_99_2_IATeam03.ts'])).toEqual([
      'Herons new',
      'disputed Herons?',
    ]);
    expect((await outcomes(['exampleann_11_1_a.ts', 'samplebob_12_2_a.ts', 'modelcy_99_3_a.ts']))[2]).toBe(
      'disputed Herons?',
    );
  });

  test("with a team's name is a student among students, and a group among groups", async () => {
    const teams = { ...CLASS, 'Cy Model': [['Dan Test']] };
    const beside = async (other) => (await outcomes([moodle('Cy Model_1'), ...other], { teams }))[0];
    expect(await beside([moodle('Ann Example_2')])).toBe('Herons new');
    expect(await beside([moodle('Otters_2')])).toBe('Cy Model new');
    expect(await beside([])).toBe('disputed Herons? Cy Model?');
    expect(await outcomes([moodle('Minimax_1'), moodle('Ann Example_2')])).toEqual([
      'disputed Minimax?',
      'Otters new',
    ]);
  });

  test('is in doubt where one group of the platform spans two teams', async () => {
    expect(await outcomes([moodle('Lab 1-Cy Model_1'), moodle('Lab 1-Ann Example_2')])).toEqual([
      'disputed Herons?',
      'disputed Otters?',
    ]);
  });

  test("cannot be known with no class list, so the file's number counts", async () => {
    const teams = { Otters: [], Minimax: [] };
    expect(
      await outcomes([moodle('Ann Example_1', 'IATeam01.ts'), moodle('Cy Model_2', 'minimax.ts')], { teams }),
    ).toEqual(['Otters new', 'disputed Minimax?']);
    expect(
      await outcomes([brightspace(1, 'IATeam01.ts'), brightspace(2, 'IATeam01.ts', '8-900 - Dee Outsider')], {
        teams,
      }),
    ).toEqual(['Otters ambiguous', 'Otters ambiguous']);
  });

  test("is named by Blackboard's receipt, which also has the files' own names", async () => {
    const renamed = blackboard('x_99', 1, '_my20grid.ts');
    const rows = await collect({
      [blackboard('x_99', 1)]: importing('./my grid'),
      [renamed]: helper(1),
      [blackboard('x_99', 1, '.txt')]:
        `Name: Cy Model (x_99)\r\nAssignment: Final\r\n\r\nFiles:\r\n\tOriginal filename: my grid.ts\r\n\tFilename: ${renamed}\r\n`,
      [blackboard('x_aex1', 1, '_IATeam01.ts')]: strategy(),
      [blackboard('x_aex1', 1, '.txt')]: 'Nom : Dee Outsider (x_aex1)\n',
    });
    expect(rows.map(outcome)).toEqual([
      'Herons new',
      'Herons part',
      'Herons platform-file',
      'unknown-author',
      'platform-file',
    ]);
    expect(Object.keys(packed(rows[0]))).toEqual(['bot.ts', 'my grid.ts', '.joute-entry']);
  });

  test('who is in no team can be given one by the organizer', async () => {
    const files = { 'outsiderdee_8_1_bot-1.ts': importing('./grid'), 'outsiderdee_8_2_grid-1.ts': helper(1) };
    const [{ key }] = await collect(files);
    expect(await outcomes(files, { give: [`${key}:3`] })).toEqual(['Herons new', 'Herons part']);
  });
});

describe('with a "Team 1" in each of two classes', () => {
  const classes = (a, b, renamed) => {
    const [first, second, twelfth] = teamsOf({ [a]: CLASS.Otters, [b]: CLASS.Minimax, Herons: CLASS.Herons });
    return [first, { ...second, number: 101, ...renamed }, { ...twelfth, number: 12 }];
  };
  const DOUBT = 'disputed Team 1 (A)? Team 1 (B)?';

  test.each([
    [
      [moodle('Bob Sample_1', 'IATeam01.ts'), moodle('Bob Sample_1')],
      ['Team 1 (B) new', 'Team 1 (B) other-file'],
    ],
    [[moodle('Ann Example_1', 'IATeam101.ts')], ['disputed Team 1 (A)? Team 1 (B)?']],
    [[moodle('Team 1-Bob Sample_1', 'IATeam01.ts')], ['Team 1 (B) new']],
    [['team1_12_501_IATeam01.ts'], ['Team 1 (B) new']],
    [[moodle('Team 1_4', 'IATeam01.ts')], [DOUBT]],
    [[blackboard('Team 1', 1)], [DOUBT]],
    [['final-submissions/final-equipe-1/bot.ts'], [DOUBT]],
    [
      ['IATeam01.ts', 'Team 1/bot.ts'],
      [DOUBT, DOUBT],
    ],
    [['Bob Sample/IATeam01.ts'], ['Team 1 (B) new']],
    [
      ['IATeam01.ts', 'IATeam101.ts'],
      ['Team 1 (A) new', 'Team 1 (B) new'],
    ],
    [
      ['A/IATeam01.ts', `B/${moodle('Team 1_4')}`],
      ['Team 1 (A) new', 'Team 1 (B) new'],
    ],
  ])('%j gives %j', async (paths, expected) => {
    expect(await outcomes(paths, { teams: classes('Team 1 (A)', 'Team 1 (B)') })).toEqual(expected);
  });

  test('a team that was renamed keeps its first name and its number in its class', async () => {
    const teams = classes('Team 1', 'Rockets', { firstNameKey: 'team 1 (b)' });
    expect(await outcomes([moodle('Team 1_4')], { teams })).toEqual(['disputed Team 1? Rockets?']);
    expect(await outcomes([moodle('Team 1_4', 'IATeam01.ts')], { teams, fileName: 'B.zip' })).toEqual([
      'Rockets new',
    ]);
  });

  test('"Team 1 (2)" is not "Team 12"', async () => {
    const teams = classes('Team 1', 'Team 1 (2)');
    for (const paths of [
      [moodle('Team 12_4'), moodle('Team 1 (2)_5')],
      ['Team 12/a.ts', 'Team 1 (2)/a.ts'],
    ])
      expect(await outcomes(paths, { teams })).toEqual(['Herons new', 'Team 1 (2) new']);
  });
});

describe('the latest attempt', () => {
  test('counts with no class list too, though only the earlier one has a number', async () => {
    expect(
      await outcomes([brightspace(1, 'IATeam01.ts'), brightspace(2)], { teams: { Otters: [] } }),
    ).toEqual(['Otters earlier-attempt', 'misnamed']);
  });

  test("has a helper whose name got a copy's number", async () => {
    const rows = await collect({
      [blackboard('aex1', 1, '_grid.ts')]: helper(1),
      [blackboard('aex1', 2)]: importing('./grid'),
      [blackboard('aex1', 2, '_grid(1).ts')]: helper(2),
      [moodle('Cy Model_7')]: importing('./grid'),
      [moodle('Cy Model_7', 'grid (1).ts')]: helper(3),
    });
    expect([rows[1], rows[3]].map((row) => packed(row)['grid.ts'])).toEqual([helper(2), helper(3)]);
  });

  test('may be only a helper that mentions the entry function', async () => {
    const grid = `// For decidePlay.\n${helper(2)}`;
    const rows = await collect({
      [brightspace(1)]: importing('./grid'),
      [brightspace(1, 'grid.ts')]: helper(1),
      [brightspace(2, 'grid.ts')]: grid,
    });
    expect(rows.map(({ fate }) => fate)).toEqual(['new', 'misnamed', 'part']);
    expect(packed(rows[0])['grid.ts']).toBe(grid);
  });

  test.each([
    ['Mar 1, 2026 1000 AM', 'Mar 1, 2026 900 PM'],
    ['Mar 1, 2026 1230 AM', 'Mar 1, 2026 100 AM'],
    ['Mar 1, 2026 1159 AM', 'Mar 1, 2026 12_01\u202fPM'],
    ['Dec 31, 2025 1159 PM', 'January 2, 2026 900 AM'],
    ['9 February, 2026 2359', '10 February, 2026 0001'],
    ['28 févr. 2026 21 h 05', '1er avril 2026 0900'],
    ['30 juin 2026 2100', '1 juil. 2026 900'],
    ['2026-03-01 0900', '2026-03-01 2100'],
  ])('is not %s but %s', async (earlier, later) => {
    const paths = [
      `11-900 - Ann Example - ${later}/final.ts`,
      `11-900 - Ann Example - ${earlier}/IATeam01.ts`,
    ];
    expect(await outcomes([...paths, 'index.html'])).toEqual([
      'Otters new',
      'Otters earlier-attempt',
      'platform-file',
    ]);
  });

  test.each([
    [
      'dates in an unknown order',
      ['11-900 - Ann Example - 03-01-2026 900/IATeam01.ts', '11-900 - Ann Example - 01-03-2026 900/b.ts'],
    ],
    ['teammates on Moodle', [moodle('Ann Example_1', 'IATeam01.ts'), moodle('Éloïse-Marie de l’Essai_2')]],
    ['teammates on Canvas', ['exampleann_11_1_IATeam01.ts', 'delessaiéloïsemarie_14_2_bot.ts']],
    ['teammates in the same second', [blackboard('aex1', 1, '_IATeam01.ts'), blackboard('e_essai', 1)]],
    ['a file beside a download', ['IATeam01.ts', brightspace(1)]],
  ])('is for the organizer to choose with %s', async (_, paths) => {
    const rows = await collect(paths);
    expect(rows.map(outcome)).toEqual(['Otters ambiguous', 'Otters ambiguous']);
    expect(await outcomes(paths, { give: [`${rows[1].key}:1`] })).toEqual([
      'Otters other-file',
      'Otters new',
    ]);
  });

  test("may be a teammate's, or late", async () => {
    expect(await outcomes([blackboard('aex1', 1, '_IATeam01.ts'), blackboard('e_essai', 2)])).toEqual([
      'Otters earlier-attempt',
      'Otters new',
    ]);
    expect(await collect(['exampleann_11_1_IATeam01.ts', 'exampleann_LATE_11_2_bot.ts'])).toMatchObject([
      { fate: 'earlier-attempt' },
      { fate: 'new', isLate: true },
    ]);
  });

  test('gives way to an earlier one only if the organizer says so', async () => {
    const files = {
      [brightspace(1)]: importing('./grid'),
      [brightspace(1, 'grid.ts')]: helper(1),
      [brightspace(2)]: `${importing('./grid')} `,
      [brightspace(2, 'grid.ts')]: helper(2),
    };
    const rows = await collect(files);
    expect(rows.map(({ fate }) => fate)).toEqual(['earlier-attempt', 'earlier-attempt', 'new', 'part']);
    expect(packed(rows[2])['grid.ts']).toBe(helper(2));
    for (const choice of [{ give: [`${rows[0].key}:1`] }, { leaveOut: [rows[2].key] }]) {
      const [first, second] = await collect(files, choice);
      expect([first.fate, second.fate, packed(first)['grid.ts']]).toEqual(['new', 'part', helper(1)]);
    }
  });

  test.each([
    ['bot.zip', 'cut short', ['earlier-attempt', 'damaged']],
    ['bot.rar', 'packed', ['earlier-attempt', 'misnamed']],
    ['bot.rar', RAR, ['earlier-attempt', 'not-zip']],
    ['bot.zip', RAR, ['earlier-attempt', 'not-zip']],
    ['bot.ts', RAR, ['earlier-attempt', 'not-zip']],
    ['IATeam01.ts', RAR, ['earlier-attempt', 'not-zip']],
    ['bot.ts', 'export const decideplay = 1;', ['earlier-attempt', 'misnamed']],
    ['IATeam02.ts', strategy(), ['earlier-attempt', 'disputed']],
    ['bot.ts.txt', strategy(2), ['earlier-attempt', 'misnamed']],
    ['report.md', 'Our decidePlay looks ahead.', ['new', 'misnamed']],
    ['report.pdf', 'words', ['new', 'misnamed']],
    ['IATeamXX.ts', strategy('starter'), ['new', 'other-file']],
  ])('with only %s', async (name, content, expected) => {
    const files = { [brightspace(1)]: strategy(1), [brightspace(2, name)]: content };
    const rows = await collect(files, { published: [Buffer.from(strategy('starter'))] });
    expect(rows.map(({ fate }) => fate)).toEqual(expected);
  });

  test("has its author's newest helpers, and no teammate's", async () => {
    const rows = await collect({
      [blackboard('aex1', 1, '_book.py')]: 'x = 1',
      [blackboard('aex1', 2, '_bot.py')]: 'import book, grid, other\ndef decide_play(state): ...',
      [blackboard('aex1', 2, '_grid.py')]: 'x = 2',
      [blackboard('aex1', 3, '_grid.py')]: 'x = 3',
      [blackboard('e_essai', 1, '_other.py')]: 'x = 4',
    });
    expect(rows.map(({ fate }) => fate)).toEqual(['part', 'new', 'misnamed', 'part', 'earlier-attempt']);
    expect(packed(rows[1])).toMatchObject({ 'book.py': 'x = 1', 'grid.py': 'x = 3' });
  });

  test.each([
    [{ 'grid-2.ts': 2 }, { 'grid.ts': 2 }],
    [{ 'grid.ts': 1, 'grid-2.ts': 3, 'grid-1.ts': 2 }, { 'grid.ts': 3 }],
    [{ 'grid-7.ts': 1, 'grid-0f8fad5b-d9cb-469f-a165-70867728950e.ts': 2 }, { 'grid.ts': 2 }],
    [
      { 'grid.ts': 1, 'grid-1.ts': 2 },
      { 'grid.ts': 1, 'grid-1.ts': 2 },
    ],
    [
      { 'grid-1.ts': 1, 'grid-1-1.ts': 2 },
      { 'grid.ts': 1, 'grid-1.ts': 2 },
    ],
  ])('that Canvas renamed to %o has %o', async (handedIn, expected) => {
    const entry = Object.keys(expected)
      .map((name) => importing(`./${name.slice(0, -3)}`))
      .join('\n');
    const rows = await collect({
      'exampleann_11_1_bot.ts': strategy('old'),
      'exampleann_11_2_bot-1.ts': entry,
      ...Object.fromEntries(
        Object.entries(handedIn).map(([name, mark], at) => [`exampleann_11_${at + 3}_${name}`, helper(mark)]),
      ),
    });
    expect([rows[0].fate, rows[1].fate]).toEqual(['earlier-attempt', 'new']);
    expect(packed(rows[1])).toEqual({
      'bot.ts': entry,
      '.joute-entry': 'bot.ts',
      ...Object.fromEntries(Object.entries(expected).map(([name, mark]) => [name, helper(mark)])),
    });
  });
});

test("a file with no author cannot import an author's", async () => {
  const folder = 'Dee Outsider_8_assignsubmission_file';
  expect(
    await outcomes({ 'IATeam01.ts': importing(`./${folder}/grid`), [`${folder}/grid.ts`]: helper(1) }),
  ).toEqual(['Otters new', 'misnamed']);
});

describe('in any class', () => {
  const squashed = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  /** Each gives what stands before the student's own name for a file. `group` is there in a group assignment. */
  const LAYOUTS = {
    Moodle: ({ name, seat, group }) => `${group ?? name}_${seat}_assignsubmission_file/`,
    'Moodle without folders': ({ name, seat, group }) =>
      `${group ? `${group}-` : ''}${name}_${seat}_assignsubmission_file_`,
    Canvas: ({ first, last, id, group }, day) =>
      `${squashed(group ?? last + first)}_${day > 2 ? 'LATE_' : ''}${id}_50${day}_`,
    Blackboard: ({ login, group }, day) => `Minimax_1_${group ?? login}_attempt_2026-03-0${day}-10-00-00_`,
    Brightspace: ({ name, id, seat, group }, day) =>
      `${group ? `${seat}-900 - ${group}` : `${id}-900`} - ${name} - Mar ${day}, 2026 900 PM/`,
    'GitHub Classroom': ({ login, group }) =>
      `minimax-submissions/minimax-${group?.toLowerCase().replaceAll(' ', '-') ?? login}/`,
  };
  const TEAM_NAMES = ['Minimax', 'Otters', 'Les Otters', 'Ann Example', 'Marie', 'Bot'];
  const OWN_NAMES = [
    ...[
      'bot',
      'minimax',
      'Otters',
      'IATeam01',
      'IATeam02',
      'IATeamXX',
      'Team 3',
      'Ann Example',
      's0',
      '101_v2',
    ],
    ...[
      'exampleann_101_7_bot',
      'Ann Example_1_assignsubmission_file_bot',
      'a_s0_attempt_2030-01-01-00-00-00_bot',
    ],
  ];
  const person = fc.record({
    first: fc.constantFrom('Ann', 'Marie-Ann', 'Anna', 'Éloïse', 'Eloise', 'Jean Paul', 'Bob'),
    last: fc.constantFrom('Example', 'Sample', 'de l’Essai', 'Model-Sample', 'Otters'),
    team: fc.option(fc.nat(TEAM_NAMES.length - 1)),
    /** A student number, which may be another student's id on the platform. */
    number: fc.integer({ min: 100, max: 140 }),
    attempts: fc.array(
      fc.record({ file: fc.constantFrom(...OWN_NAMES), isZipped: fc.boolean(), isPython: fc.boolean() }),
      { minLength: 1, maxLength: 3 },
    ),
  });
  const classes = fc.record({
    people: fc.array(person, { minLength: 3, maxLength: 8 }),
    kind: fc.constantFrom('teams', 'groups', 'individuals'),
    hasIds: fc.boolean(),
  });

  test.each(Object.keys(LAYOUTS))(
    "no file from %s goes to a team other than its author's",
    async (platform) => {
      const count = { taken: 0, teams: 0 };
      const property = fc.asyncProperty(classes, async ({ people, kind, hasIds }) => {
        const students = people.map((each, at) => {
          const team =
            each.team === null ? null : kind === 'individuals' ? `Team ${at + 1}` : TEAM_NAMES[each.team];
          const group = kind === 'groups' ? (team ?? `Strangers ${at}`) : undefined;
          // Moodle's number is the id of the next student.
          return {
            ...each,
            team,
            group,
            name: `${each.first} ${each.last}`,
            id: 100 + at,
            seat: 101 + at,
            login: `s${at}`,
          };
        });
        // If the list lacks a student's own id and has it for a namesake, nothing can tell the two apart.
        const isMisleading = (a, b) =>
          a !== b &&
          a.number === b.id &&
          a.name.normalize('NFD').replace(/\p{M}/gu, '') === b.name.normalize('NFD').replace(/\p{M}/gu, '');
        fc.pre(
          !students.some((a) => students.some((b) => (!hasIds || b.team === null) && isMisleading(a, b))),
        );
        const names = [...new Set(students.flatMap(({ team }) => team ?? []))];
        const teams = Object.fromEntries(
          names.map((name) => [
            name,
            students
              .filter(({ team }) => team === name)
              .map(({ name, number, id, login }) => [
                name,
                login,
                String(number),
                ...(hasIds ? [String(id)] : []),
              ]),
          ]),
        );
        fc.pre(students.filter(({ team }) => team !== null).length > 1);

        const isDated = ['Blackboard', 'Brightspace'].includes(platform);
        const files = {};
        for (const student of students)
          for (const [at, { file, isZipped, isPython }] of student.attempts.entries()) {
            const isLast = at === student.attempts.length - 1;
            if (!isLast && !isDated) continue;
            const mark = `${student.team}, ${isLast ? 'last' : 'earlier'}, ${student.login}`;
            const [name, text] = isPython
              ? [`${file}.py`, `# ${mark}\ndef decide_play(state): ...`]
              : [`${file}.ts`, strategy(mark)];
            files[LAYOUTS[platform](student, at + 1) + (isZipped ? `${file}.zip` : name)] = isZipped
              ? zipOf({ [`Otters/${name}`]: text })
              : text;
          }
        const taken = (await collect(files, { teams })).filter(({ fate }) => fate === 'new');
        for (const { team, upload } of taken)
          expect(String(Buffer.from(upload.bytes))).toMatch(new RegExp(`^\\S+ ${team.name}, last`));
        count.taken += taken.length;
        count.teams += names.length;
      });
      await fc.assert(property, {
        seed: Number(process.env.JOUTE_FUZZ_SEED ?? 1),
        numRuns: Number(process.env.JOUTE_FUZZ_CASES ?? 60),
      });
      // Leaving everything out would pass too.
      expect(count.taken / count.teams).toBeGreaterThan(0.4);
    },
  );
});
