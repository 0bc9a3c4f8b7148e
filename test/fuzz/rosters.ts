// Class lists, from their bytes to the teams and members that they would make, or to a gradebook.
import assert from 'node:assert/strict';
import { nameKey } from '#api/names.ts';
import { LIMITS } from '#core/limits.ts';
import { fillGradebook } from '../../apps/server/gradebook/fill.ts';
import { HttpError } from '../../apps/server/http/errors.ts';
import { planImport } from '../../apps/server/roster/changes.ts';
import { parseRoster } from '../../apps/server/roster/rows.ts';

const LISTS = [
  'Team,Number\nCastors,1\nLoutres,2\n',
  'Hackathon\n\nPrénom;Nom;Adresse de courriel;Groupe\nÉlève;Un;s1@x.org;Équipe 3 - Castors\nÉlève;Deux;s2@x.org;Pas de groupe\n',
  'Team name,Members\nCastors,"Student One <s1@x.org>; Student Two (s2@x.org)"\nLoutres,Student Three and Student Four\n',
  'Team\tMember 1\tEmail 1\tMember 2\tEmail 2\n7\tStudent One\ts1@x.org\tStudent Two\ts2@x.org\n',
  'Student,ID,SIS Login ID,Section,group_name\nPoints Possible,,,,\n"One, Student",1,s1@x.org,A,"Castors, Lab 2"\n',
  'Section,Team,Name,Student ID\nA,Team 1,Student One,1001\nB,Team 1,Student Two,1002\n',
];
const STUDENT = { id: 1, name: 'Student One', email: 's1@x.org', ids: ['1001'] };
const EXISTING = [
  { id: 1, number: 1, name: 'Castors', nameKey: nameKey('Castors'), firstNameKey: null, members: [STUDENT] },
];

export async function rosters(dice) {
  const list = dice.pick(LISTS);
  // A long line above many short ones costs their product, if each is compared with it.
  const text = dice.oneIn(10)
    ? dice.stretch(dice.stretch(list, LIMITS.listBytes / 2), LIMITS.listBytes)
    : dice.spoil(list, LIMITS.listBytes);
  const bytes = dice.oneIn(10) ? Buffer.from(`\uFEFF${text}`, 'utf16le') : Buffer.from(text);
  try {
    const file = bytes.subarray(0, LIMITS.listBytes);
    if (dice.oneIn(4)) {
      await fillGradebook(file, 'Grade', [{ ...STUDENT, team: 'Castors', grade: 1 }]);
      return 'taken';
    }
    const roster = await parseRoster(file, { individuals: dice.oneIn(4) });
    const { teams, withoutTeam } = planImport(roster, EXISTING, { publicNames: dice.oneIn(2) }).answer;
    const members = teams.map((team) => team.members);
    assert.equal(
      new Set(teams.map(({ number }) => number)).size,
      teams.length,
      'each team has its own number',
    );
    for (const name of [...teams, ...members.flat(), ...withoutTeam].flatMap(({ name, email = '' }) => [
      name,
      email,
    ]))
      assert.ok(
        name.length <= LIMITS.memberLength && name.isWellFormed() && !name.includes('\0'),
        'it can be stored',
      );
    return 'taken';
  } catch (error) {
    if (!(error instanceof HttpError)) throw error;
    return 'refused';
  }
}
