// What an organizer does to references.

import type { ReferenceView } from '#api/references.ts';
import { isZipName, LANGUAGES, languageOf, usesWebAssembly } from '#core/languages.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { fingerprintApart } from '#sandbox/project/apart.ts';
import { type Contest, type Submission, type Team, withContestLock } from '#store/database.ts';
import { gameOf } from '../contests/contests.ts';
import { ownSettingsOf } from '../contests/stages.ts';
import { audit } from '../http/audit.ts';
import { type Call, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { restartPractice } from '../practice/schedule.ts';
import { projectOfSubmission } from '../submissions/projects.ts';
import { type NewReference, storeReference } from '../submissions/references.ts';
import { teamStates } from '../submissions/team-states.ts';
import { fireScheduledStarts } from '../tournaments/schedule.ts';

type TeamUpload = Omit<Submission, 'source'> & { readonly team: Team };

export async function listReferences(call: Call, contestId: number): Promise<ReferenceView[]> {
  return (await teamStates(call, contestId, true))
    .filter(({ withdrawn }) => !withdrawn)
    .map(({ id, name, entry, latest }) => ({ id, name, entry, latest }));
}

/** Finds an upload to make a reference of. It throws if that one could not play in this contest. */
export async function findPlayableUpload(
  { db, games }: Call,
  contest: Contest,
  id: number,
): Promise<TeamUpload> {
  const upload = found(
    await db.submission.findUnique({
      where: { id },
      omit: { source: true },
      include: { team: { include: { contest: true } } },
    }),
    'not-found.submission',
  );
  const { game } = upload.team.contest;
  if (game !== contest.game) throw httpError(409, 'other-game', { game });
  if (upload.status !== 'accepted') throw httpError(409, 'not-accepted.reference');
  const project = isZipName(upload.fileName) ? await projectOfSubmission({ db, games }, id) : null;
  const language = project?.language ?? languageOf(upload.fileName);
  const { languages } = settingsOf(contest);
  if (!languages.includes(language))
    throw httpError(409, 'language-off', { language: LANGUAGES[language].name });
  const mayNeedIt = project !== null && usesWebAssembly(project) && !languages.includes('webassembly');
  // A .wasm file may lie unused in a project.
  if (mayNeedIt && (await fingerprintApart(project)).usesWebAssembly)
    throw httpError(409, 'language-off', { language: 'WebAssembly' });
  return upload;
}

/** `original` is the upload that it is made of, if there is one. */
export async function addReference(
  call: Call,
  contest: Contest,
  reference: NewReference,
  original?: TeamUpload,
): Promise<number> {
  const contestId = contest.id;
  // Teams choose an opponent by its name.
  if (gameOf(call, contest).house.has(reference.name)) throw httpError(409, 'name-taken.reference');
  const now = new Date();
  await fireScheduledStarts(call, now, contestId);
  const teamId = await withContestLock(call.db, contestId, async (tx) => {
    // The reference's source can be read, so the team's own contest has a trace of it, as it has of each reading.
    if (original !== undefined)
      await audit(tx, call, {
        contestId: original.team.contestId,
        action: 'copy-upload',
        subject: `${original.team.name}: #${original.id} → ${contest.slug}`,
      });
    return storeReference(tx, call, contestId, reference, now);
  });
  call.dispatcher.wake();
  return teamId;
}

export async function removeReference(call: Call): Promise<number> {
  const where = { id: idIn(call), isReference: true, withdrawnAt: null };
  const { id, contestId, name } = found(await call.db.team.findUnique({ where }), 'not-found.strategy');
  await withContestLock(call.db, contestId, async (tx) => {
    const contest = await tx.contest.findUniqueOrThrow({
      where: { id: contestId },
      include: { stages: true },
    });
    const all = [settingsOf(contest), ...contest.stages.map(ownSettingsOf)];
    if (all.some(({ pointsByReference }) => pointsByReference?.some((each) => each.name === name)))
      throw httpError(409, 'gives-points', { name });
    await tx.team.update({ where: { id }, data: { withdrawnAt: new Date() } });
    await restartPractice(tx, contestId, id);
    await audit(tx, call, { contestId, action: 'remove-reference', subject: name });
  });
  return id;
}
