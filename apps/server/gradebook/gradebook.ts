import type { GradebookPreview } from '#api/teams.ts';
import { lookUp } from '#core/ids.ts';
import { LIMITS } from '#core/limits.ts';
import type { WholeContest } from '../contests/contests.ts';
import { organizersProgram } from '../http/apart.ts';
import { audit } from '../http/audit.ts';
import type { CallTo } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { readUpload } from '../http/upload.ts';
import { MEMBERS } from '../teams/teams.ts';
import { gradesByTeam } from '../tournaments/grades.ts';
import type { fillGradebook } from './fill.ts';

const fillApart = organizersProgram<typeof fillGradebook>('gradebook', LIMITS.rosterMs, () =>
  httpError(400, 'invalid-request.large-roster', { rows: LIMITS.rosterRows, columns: LIMITS.rosterColumns }),
);

/** Gives the preview, or else sends the file. Nothing of the file is stored. */
export async function answerGradebook(
  call: CallTo<'POST /contests/:slug/gradebook'>,
  contest: WholeContest,
): Promise<GradebookPreview | undefined> {
  const { db, query, response } = call;
  const upload = await readUpload(call, LIMITS.listBytes);
  const grades = await gradesByTeam(db, contest);
  const teams = await db.team.findMany({
    where: { id: { in: [...grades.keys()] } },
    include: { members: MEMBERS },
    orderBy: { number: 'asc' },
  });
  const students = teams.flatMap(({ id, name, members }) =>
    members.map((member) => ({ ...member, team: name, grade: lookUp(grades, id) })),
  );
  const { preview, bytes, charset } = await fillApart(upload.bytes, query.column, students);
  if (query.preview) return preview;
  await audit(db, call, { contestId: contest.id, action: 'download-grades' });
  response.attachment(upload.fileName).type(`text/csv; charset=${charset}`).send(Buffer.from(bytes));
  return undefined;
}
