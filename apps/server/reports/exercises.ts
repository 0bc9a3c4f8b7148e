// An exercise is a mistake that a team has kept. Its uploads and its tries are then asked that position.
import { createHash } from 'node:crypto';
import type { AnswersView, ExerciseView } from '#api/exercises.ts';
import type { EarlierMatch } from '#api/matches.ts';
import { LIMITS } from '#core/limits.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { type Exercise, type ExerciseAnswer, isOutdated } from '#core/report/exercise.ts';
import type { Mistake } from '#core/report/mistake.ts';
import { type Contest, type Match, withContestLock } from '#store/database.ts';
import { parseExercise, readExercises, type StoredExercise } from '#store/exercises.ts';
import { gameOf } from '../contests/contests.ts';
import type { Call } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { replaying } from '../judging/replaying.ts';
import { openSheet, startFrom } from '../matches/requests.ts';
import type { ListedSubmission } from '../submissions/submissions.ts';
import { startCoaching } from './coaching.ts';
import { listOwnMatches } from './matches.ts';

type Upload = Pick<ListedSubmission, 'id' | 'teamId' | 'status' | 'task'>;

function viewExercise({ games }: Call, contest: Contest, exercise: StoredExercise): ExerciseView {
  return { ...exercise, isOutdated: isOutdated(exercise, games.get(contest.game)?.game) };
}

/** While the coach is off, they stay stored and nobody is shown them. */
export async function listExercises(call: Call, contest: Contest, teamId: number): Promise<ExerciseView[]> {
  if (!settingsOf(contest).coach) return [];
  return (await readExercises(call.db, teamId)).map((exercise) => viewExercise(call, contest, exercise));
}

export async function keepExercise(
  call: Call,
  contest: Contest,
  upload: Upload,
  from: EarlierMatch,
): Promise<ExerciseView> {
  if (!settingsOf(contest).coach) throw httpError(409, 'no-coach');
  const { game } = gameOf(call, contest);
  const { mistake, record } = await readMistake(call, contest, upload, from);
  if (isOutdated({ record }, game)) throw httpError(409, 'rules-changed.exercise');
  const { moves: _, ...facts } = mistake;
  const sheet = await replaying(record.moves.length, () =>
    openSheet(call, contest, startFrom(game, record, mistake.turn)),
  );
  const exercise: Exercise = { ...facts, record: sheet.toRecord() };

  const key = { teamId: upload.teamId, positionHash: hashPosition(exercise) };
  const kept = await withContestLock(call.db, contest.id, async (tx) => {
    found(await tx.team.findUnique({ where: { id: key.teamId } }), 'not-found.team');
    const same = await tx.exercise.findUnique({ where: { teamId_positionHash: key } });
    if (same !== null) return same;
    if ((await tx.exercise.count({ where: { teamId: key.teamId } })) >= LIMITS.exercisesPerTeam)
      throw httpError(409, 'too-many-exercises', { count: LIMITS.exercisesPerTeam });
    return tx.exercise.create({ data: { ...key, content: JSON.stringify(exercise) } });
  });
  return viewExercise(call, contest, parseExercise(kept));
}

/** The coach's own finding, in a match that this caller may see. */
async function readMistake(
  call: Call,
  contest: Contest,
  upload: Upload,
  from: EarlierMatch,
): Promise<{ mistake: Mistake; record: MatchRecord }> {
  const { matches } = await listOwnMatches(call, { id: upload.id, contestId: contest.id });
  const match = matches.find(({ id, key }) =>
    'match' in from ? key === null && id === from.match : key === from.friendly,
  );
  // One statement reads both, since a rejudge may replace the record.
  const [row] = await call.db.$queryRaw<Record<'mistake' | 'record', string>[]>`
    SELECT d.mistake, m.record FROM "Digest" d JOIN "Match" m ON m.id = d."matchId"
    WHERE d."submissionId" = ${upload.id} AND m.id = ${match?.id ?? null} AND d.mistake IS NOT NULL`;
  if (row === undefined) throw httpError(404, 'not-found.mistake');
  return { mistake: JSON.parse(row.mistake), record: JSON.parse(row.record) };
}

/** Two exercises are the same if the seat sees the same on the same turn, whichever moves led there. */
function hashPosition({ seat, turn, position, record: { gameVersion, settings } }: Exercise): string {
  const { rules, maxTurns, seats } = settings;
  const text = JSON.stringify([gameVersion, rules, maxTurns, seats, seat, turn, position]);
  return createHash('sha256').update(text).digest('hex');
}

/** An upload is asked when its answers are first read. */
export async function answersOfUpload(call: Call, contest: Contest, upload: Upload): Promise<AnswersView> {
  const where = { submissionId: upload.id };
  const exercises = await withAnswers(call, contest, upload.teamId, where);
  const isDone = exercises.every(({ answer, isOutdated }) => answer !== null || isOutdated);
  if (isDone || upload.status === 'rejected') return { status: 'ready', exercises };
  if (upload.status === 'accepted') await startCoaching(call, upload);
  return { status: await statusOfTask(call, where), exercises };
}

/** A try is asked as it is played, and never again, since its draft is not kept. */
export async function answersOfTry(
  call: Call,
  contest: Contest,
  teamId: number,
  { id, status, purpose }: Pick<Match, 'id' | 'status' | 'purpose'>,
): Promise<AnswersView> {
  if (purpose !== 'try') return { status: 'ready', exercises: [] };
  const exercises = await withAnswers(call, contest, teamId, { matchId: id });
  if (status === 'waiting') return { status: await statusOfTask(call, { matchId: id }), exercises };
  return {
    status: 'ready',
    exercises: exercises.filter(({ answer, isOutdated }) => answer !== null || isOutdated),
  };
}

type Subject = { submissionId: number } | { matchId: number };

async function statusOfTask({ db }: Call, subject: Subject): Promise<AnswersView['status']> {
  return (await db.task.count({ where: { ...subject, stuck: true } })) > 0 ? 'stuck' : 'working';
}

async function withAnswers(
  call: Call,
  contest: Contest,
  teamId: number,
  subject: Subject,
): Promise<AnswersView['exercises']> {
  const exercises = await listExercises(call, contest, teamId);
  if (exercises.length === 0) return [];
  const rows = await call.db.answer.findMany({
    where: subject,
    omit: { id: true, submissionId: true, matchId: true },
  });
  const answers = new Map(rows.map(({ exerciseId, ...answer }) => [exerciseId, answer as ExerciseAnswer]));
  return exercises.map(({ record, ...exercise }) => ({
    ...exercise,
    rules: record.settings.rules,
    answer: answers.get(exercise.id) ?? null,
  }));
}
