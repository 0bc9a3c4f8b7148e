import type { Problem } from '#api/organizing.ts';
import type { Contest, Task } from '#store/database.ts';
import { retryTask } from '#store/tasks.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import type { Platform } from '../http/platform.ts';
import { readSeats } from '../matches/participants.ts';

/** At most this many problems of each kind are listed. */
const PROBLEMS_SHOWN = 50;

/** How the API finds each kind of problem. A friendly has no public id, so it goes by its task's. */
const PROBLEM_KINDS = {
  check: { kinds: ['check'], id: 'submissionId' },
  match: { kinds: ['match'], id: 'matchId' },
  friendly: { kinds: ['request', 'practice'], id: 'id' },
} satisfies Record<Problem['kind'], { kinds: Task['kind'][]; id: keyof Task }>;

/** What the platform has failed to judge in this contest. Of each kind, the stuck ones come first. */
export async function listProblems(
  { db, games }: Platform,
  { id: contestId, game }: Contest,
): Promise<Problem[]> {
  // Without the game, no task is offered to a worker, so none has a cause of its own.
  const missing = games.has(game)
    ? null
    : `The server was started without the game ${game}. Give its folder with --game.`;
  const problems: Problem[] = [];
  for (const [kind, { kinds, id }] of Object.entries(PROBLEM_KINDS)) {
    const tasks = await db.task.findMany({
      where: { contestId, kind: { in: kinds }, problem: missing === null ? { not: null } : undefined },
      orderBy: [{ stuck: 'desc' }, { id: 'asc' }],
      take: PROBLEMS_SHOWN,
      omit: { draft: true },
      include: { match: { select: { seats: true } } },
    });
    if (tasks.length === 0) continue;
    const teams = await db.team.findMany({ where: { contestId } });
    const seatsOf = await readSeats(
      db,
      tasks.flatMap(({ match }) => match ?? []),
    );
    for (const task of tasks) {
      const { match, teamId, problem, attempts, stuck } = task;
      const names = kind === 'match' && match ? seatsOf(match) : teams.filter((team) => team.id === teamId);
      problems.push({
        kind: kind as Problem['kind'],
        id: Number(task[id]),
        teams: names.map(({ name }) => name),
        cause: missing ?? String(problem),
        attempts,
        stuck,
      });
    }
  }
  return problems;
}

export async function retryProblem(call: Call, kind: Problem['kind']): Promise<{ id: number }> {
  const id = idIn(call);
  const taskId = await retryTask(call.db, {
    kind: { in: PROBLEM_KINDS[kind].kinds },
    [PROBLEM_KINDS[kind].id]: id,
  });
  if (taskId === undefined) throw httpError(404, 'not-found.task', { kind });
  await audit(call.db, call, { contestId: null, action: 'retry', subject: `${kind} #${id}` });
  call.dispatcher.wake(taskId);
  return { id };
}
