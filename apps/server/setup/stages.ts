// What an organizer does to a contest's stages. Each function's caller holds the contest's lock.
import { nameKey } from '#api/names.ts';
import type { NewStage, StageChange } from '#api/stages.ts';
import { LIMITS } from '#core/limits.ts';
import { FORMATS, suitsSeats } from '#core/ranking/formats/index.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { Prisma, Stage, Transaction } from '#store/database.ts';
import { gameOf, readContest, type WholeContest } from '../contests/contests.ts';
import { formatChoiceOf, settingsOfStage, stageCalled, viewStage } from '../contests/stages.ts';
import { parseTime } from '../contests/time.ts';
import { audit, describeChanges } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { requireConfirmedRuns } from '../tournaments/confirmation.ts';
import { scheduleStart } from '../tournaments/schedule.ts';

export async function addStage(
  tx: Transaction,
  call: Call,
  contestId: number,
  { key, ...chosen }: NewStage,
): Promise<void> {
  const contest = await readContest(tx, contestId);
  if (contest.stages.some((stage) => stage.key === key)) throw httpError(409, 'key-taken', { key });
  if (contest.stages.length >= LIMITS.stagesPerContest)
    throw httpError(409, 'contest-full.stages', { count: LIMITS.stagesPerContest });
  const { name, format } = chosen;
  const stage = await tx.stage.create({ data: { contestId, key, name, format, weight: 1 } });
  await writeStage(tx, call, { ...contest, stages: [...contest.stages, stage] }, stage, chosen);
  await audit(tx, call, { contestId, action: 'add-stage', subject: name });
}

export async function changeStage(
  tx: Transaction,
  call: Call<StageChange>,
  before: WholeContest,
  stage: Stage,
): Promise<void> {
  const after = await writeStage(tx, call, before, stage, call.body);
  const flatten = ({ stages }: WholeContest): object => {
    const { from, settings, ...plain } = viewStage(stageCalled(stages, stage.key), stages);
    const { rules, pointsByReference: _, ...others } = settings;
    return { ...rules, ...others, ...plain, from: from?.stage ?? null, top: from?.top ?? null };
  };
  // A setting that the stage no longer has of its own is a change too.
  const cleared = Object.fromEntries(Object.keys(flatten(before)).map((name) => [name, null]));
  const changes = describeChanges(flatten(before), { ...cleared, ...flatten(after) });
  await audit(tx, call, {
    contestId: before.id,
    action: 'change-stage',
    subject: `${stage.name}: ${changes}`,
  });
}

async function writeStage(
  tx: Transaction,
  call: Call,
  contest: WholeContest,
  stage: Stage,
  change: StageChange,
): Promise<WholeContest> {
  const { from, sealed, startsAt, deadline, settings, ...plain } = change;
  const read = (time: string | null): Date | null =>
    time === null ? null : parseTime(time, contest.timeZone);
  const isTaken = (other: Stage): boolean =>
    other.id !== stage.id && nameKey(other.name) === nameKey(plain.name ?? '');
  if (contest.stages.some(isTaken)) throw httpError(409, 'name-taken.stage', { name: String(plain.name) });
  await tx.stage.update({
    where: { id: stage.id },
    data: {
      // One format's size means nothing to another.
      ...((plain.format ?? stage.format) !== stage.format && { rounds: null, matches: null }),
      ...plain,
      ...(from !== undefined && {
        fromId: from && stageCalled(contest.stages, from.stage).id,
        top: from?.top ?? null,
      }),
      ...(deadline !== undefined && { deadline: read(deadline) }),
      settings: settings as Prisma.InputJsonObject | undefined,
    },
  });
  if (startsAt !== undefined) await scheduleStart(tx, stage, read(startsAt));
  if (sealed !== undefined) await sealStages(tx, { id: stage.id }, sealed);
  await requireReferences(tx, contest.id, settings?.pointsByReference);
  const after = await readContest(tx, contest.id);
  checkStages(call, after);
  await requireConfirmedRuns(tx, contest.id, contest.stages, after.stages);
  return after;
}

export async function removeStage(
  tx: Transaction,
  call: Call,
  { id, contestId, name }: Stage,
): Promise<void> {
  if ((await tx.tournament.count({ where: { stageId: id } })) > 0)
    throw httpError(409, 'stage-in-use', { name });
  const fed = await tx.stage.findFirst({ where: { fromId: id } });
  if (fed !== null) throw httpError(409, 'stage-in-use.source', { name: fed.name });
  await tx.stage.delete({ where: { id } });
  await audit(tx, call, { contestId, action: 'remove-stage', subject: name });
}

/** A seal also covers the run that is under way. Only the reveal ends that one. */
export async function sealStages(
  tx: Transaction,
  which: Prisma.StageWhereInput,
  sealed: boolean,
): Promise<void> {
  const changing = { ...which, sealed: !sealed };
  if (sealed)
    await tx.tournament.updateMany({
      where: { stage: changing, series: { status: { in: ACTIVE_STATUSES } } },
      data: { sealed },
    });
  await tx.stage.updateMany({ where: changing, data: { sealed } });
}

export async function requireReferences(
  tx: Transaction,
  contestId: number,
  targets?: readonly { name: string }[] | null,
): Promise<void> {
  if (!targets) return;
  const references = await tx.team.findMany({ where: { contestId, isReference: true, withdrawnAt: null } });
  const unknown = targets.find((target) => !references.some(({ name }) => name === target.name));
  if (unknown !== undefined) throw httpError(400, 'invalid-request.reference', unknown);
}

/** Throws if a stage could not be played. A change to the contest's own settings may also make it so. */
export function checkStages(call: Call, contest: WholeContest): void {
  for (const stage of contest.stages) {
    const { name, top } = stage;
    const choice = formatChoiceOf(stage);
    const { parameters = {}, references } = FORMATS[choice.format];
    for (const parameter of ['rounds', 'matches'] as const) {
      const isGiven = choice[parameter] !== undefined;
      if (isGiven ? parameters[parameter] === undefined : parameters[parameter] === 'required')
        throw httpError(400, `invalid-request.${isGiven ? 'no' : 'needs'}-parameter`, { name, parameter });
    }
    const { seats } = settingsOfStage(gameOf(call, contest).game, contest, stage);
    if (!suitsSeats(choice.format, seats))
      throw httpError(400, seats === 1 ? 'invalid-request.solo' : 'invalid-request.two-seats', {
        name,
        seats,
      });
    if (top !== null && top < seats && references !== 'opponents')
      throw httpError(400, 'invalid-request.top', { name, count: seats });

    let source: Stage | undefined = stage;
    for (const _ of contest.stages) source = contest.stages.find(({ id }) => id === source?.fromId);
    if (source !== undefined) throw httpError(400, 'invalid-request.circle');
  }
}
