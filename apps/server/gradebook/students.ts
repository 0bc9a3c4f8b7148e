// Which row of a gradebook is which student of the contest.
import type { GradebookPreview, Member } from '#api/teams.ts';
import { filled, isMostly } from '../roster/cells.ts';
import { namesAgree, ownKeys } from '../roster/marks.ts';
import { nonStudentTest } from '../roster/non-students.ts';
import { recognize } from '../roster/recognize.ts';
import { guessEmails, guessIds, guessNames, type StudentRoles } from '../roster/student-columns.ts';
import { studentReader } from '../roster/students.ts';
import type { Column, Table } from '../roster/table.ts';
import { idKey } from '../teams/students.ts';

export interface Graded extends Member {
  readonly team: string;
  readonly grade: number;
}

interface Findings extends Pick<GradebookPreview, 'unmatched' | 'missing' | 'renamed' | 'byName'> {
  /** By the index of their row in the table. */
  readonly found: Map<number, Graded>;
}

/** A row is one student, so a header with a number, such as "Quiz 1", is about something else. */
export function studentColumns(columns: readonly Column[], students: readonly Member[]): StudentRoles {
  const own = columns.filter(
    (column) =>
      column.header.place === '' &&
      !column.header.has('people', 'team', 'group') &&
      filled(column).length > 0,
  );
  const email = guessEmails(own);
  const { name, firstName } = guessNames(own.filter((column) => !email.includes(column)));
  const taken = [...email, ...name, ...firstName];
  const others = own.filter((column) => !taken.includes(column));
  // Whatever its header, a column that holds the contest's ids is one of ids.
  const known = new Set(students.flatMap(ownKeys));
  const holding = others.filter((column) => isMostly(column, (cell) => known.has(idKey(cell))));
  return { email, name, firstName, id: [...new Set([...guessIds(others), ...holding])] };
}

export function findStudents(
  { columns, rowNumbers }: Table,
  roles: StudentRoles,
  students: readonly Graded[],
): Findings {
  const [studentsAt, isNonStudent] = [studentReader(roles), nonStudentTest(columns)];
  const rows = [...rowNumbers.keys()].flatMap((index) => {
    const listed = studentsAt(index);
    return isNonStudent(index, listed, '') ? [] : listed.map((student) => ({ student, index }));
  });
  // A student who is in two sections may have two rows. With only a name, the two may be namesakes.
  const people = [
    ...Map.groupBy(rows, ({ student, index }) =>
      ownKeys(student).length > 0 ? JSON.stringify(student) : index,
    ).values(),
  ];
  const { pairs, byName } = recognize(
    people.map(([{ student }]) => student),
    students,
  );

  const found = new Map<number, Graded>();
  const unmatched: Findings['unmatched'] = [];
  for (const own of people) {
    const graded = pairs.get(own[0].student);
    for (const { student, index } of own)
      if (graded === undefined) unmatched.push({ ...student, row: rowNumbers[index] });
      else found.set(index, graded);
  }
  const graded = new Set(pairs.values());
  const missing = students.filter((each) => !graded.has(each)).map(({ grade: _, ...student }) => student);
  const renamed = [...pairs]
    .filter((pair) => !namesAgree(...pair))
    .map(([{ name }, student]) => ({ name, knownAs: student.name }));
  return { found, unmatched, missing, renamed, byName: byName.size };
}
