// Class lists, from their bytes to the teams and members that they would make.
import assert from 'node:assert/strict';
import { nameKey } from '#api/names.ts';
import { LIMITS } from '#core/limits.ts';
import { HttpError } from '../../apps/server/http/errors.ts';
import { planMembers } from '../../apps/server/roster/members.ts';
import { planTeams } from '../../apps/server/roster/plan.ts';
import { parseRoster } from '../../apps/server/roster/rows.ts';

const LISTS = [
  'Team,Number\nCastors,1\nLoutres,2\n',
  'Hackathon\n\nPrénom;Nom;Adresse de courriel;Groupe\nÉlève;Un;s1@x.org;Équipe 3 - Castors\nÉlève;Deux;s2@x.org;Pas de groupe\n',
  'Team name,Members\nCastors,"Student One <s1@x.org>; Student Two (s2@x.org)"\nLoutres,Student Three and Student Four\n',
  'Team\tMember 1\tEmail 1\tMember 2\tEmail 2\n7\tStudent One\ts1@x.org\tStudent Two\ts2@x.org\n',
  'Student,ID,SIS Login ID,Section,group_name\nPoints Possible,,,,\n"One, Student",1,s1@x.org,A,"Castors, Lab 2"\n',
];
const EXISTING = [{ id: 1, number: 1, name: 'Castors', nameKey: nameKey('Castors') }];
const STORED = [{ id: 1, name: 'Student One', email: 's1@x.org', team: 'Castors' }];

export async function rosters(dice) {
  const list = dice.pick(LISTS);
  // A long line above many short ones costs their product, if each is compared with it.
  const text = dice.oneIn(10)
    ? dice.stretch(dice.stretch(list, LIMITS.fileBytes / 2), LIMITS.fileBytes)
    : dice.spoil(list, LIMITS.fileBytes);
  const bytes = dice.oneIn(10) ? Buffer.from(`\uFEFF${text}`, 'utf16le') : Buffer.from(text);
  try {
    const roster = await parseRoster(bytes.subarray(0, LIMITS.fileBytes), {});
    const teams = planTeams(roster, EXISTING, false);
    const { members, withoutTeam } = planMembers(roster, teams, STORED);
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
