// Which row of a gradebook is which student of the contest.
import type { GradebookPreview, Member } from '#api/teams.ts';
import { filled } from '../roster/cells.ts';
import { nonStudentTest } from '../roster/non-students.ts';
import { recognize, strongKeys } from '../roster/recognize.ts';
import { guessEmails, guessIds, guessNames, type StudentRoles } from '../roster/student-columns.ts';
import { studentReader } from '../roster/students.ts';
import type { Column, Table } from '../roster/table.ts';

export interface Graded extends Member {
  readonly team: string;
  readonly grade: number;
}

interface Findings extends Pick<GradebookPreview, 'unmatched' | 'missing' | 'byName'> {
  /** By the index of their row in the table. */
  readonly found: Map<number, Graded>;
}

/** A row is one student, so a header with a number, such as "Quiz 1", is about something else. */
export function studentColumns(columns: readonly Column[]): StudentRoles {
  const own = columns.filter(
    (column) =>
      column.header.place === '' &&
      !column.header.has('people', 'team', 'group') &&
      filled(column).length > 0,
  );
  const email = guessEmails(own);
  const { name, firstName } = guessNames(own.filter((column) => !email.includes(column)));
  const taken = [...email, ...name, ...firstName];
  return { email, name, firstName, id: guessIds(own.filter((column) => !taken.includes(column))) };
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
      strongKeys(student).length > 0 ? JSON.stringify(student) : index,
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
  return { found, unmatched, missing, byName: byName.size };
}
