// A platform's export also has rows for the staff, for its own test student, and for notes on the columns.
import { nameKey } from '#api/names.ts';
import type { Member } from '#api/teams.ts';
import type { Column } from './table.ts';

/** What stands in place of a name or a team: Canvas's rows under its header, and the averages under a gradebook. */
const NOTE =
  /^(points possibles?|muted|manual posting.*|unassigned|((overall|class|group) )?average|moyenne( generale| du groupe)?)$/;
/** Canvas's, then Brightspace's. */
const TEST_STUDENT =
  /^(test,? (student|etudiant|eleve)|(student|etudiant|eleve),? (de )?test|zz(demo|student),? zz(demo|student))$/;
/** Blackboard's. */
const TEST_LOGIN = /_previewuser$/i;
const STAFF_GROUP =
  /^(teachers|instructors|(teaching )?(assistants|staff)|tas|enseignant(e?s)?|equipe pedagogique)$/;
/** With Canvas's `TaEnrollment` and `StudentViewEnrollment`. */
const STAFF_ROLE =
  /teach|instructor|lecturer|profess|assistant|tutor|tuteur|grader|observer|staff|enseignant|gestionnaire|^ta$|^(ta|designer|studentview)enrollment$|(test|demo) student/;

/** Gives a function that tells whether a row, with these students and this team's name, is to be passed over. */
export function nonStudentTest(
  columns: readonly Column[],
): (index: number, students: readonly Member[], team: string) => boolean {
  const roles = columns.filter(({ header }) => header.has('role'));
  const groups = columns.filter(({ header }) => header.says(['team', 'group', 'class'], ['name']));
  // What stands between Canvas's header and this row is about the columns too, in whatever language.
  const lastNote = columns[0].cells
    .slice(0, 3)
    .findIndex((cell) => /^points possibles?$/.test(nameKey(cell)));
  return (index, students, team) => {
    if (index <= lastNote) return true;
    if (students.length !== 1) return students.length === 0 && NOTE.test(nameKey(team));
    const [{ name, ids }] = students;
    return (
      [NOTE, TEST_STUDENT].some((form) => form.test(nameKey(name))) ||
      ids.some((id) => TEST_LOGIN.test(id)) ||
      groups.some(({ cells }) => STAFF_GROUP.test(nameKey(cells[index]))) ||
      roles.some(({ cells }) => STAFF_ROLE.test(nameKey(cells[index])))
    );
  };
}
