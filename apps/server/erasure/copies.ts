// A copy in another contest is beyond the reach of an erasure. So the students' names come off it as it is made.

import type { Submission, Team } from '#store/database.ts';
import { findEntries } from '#store/entries.ts';
import { readSubmission } from '#store/sources.ts';
import { httpError } from '../http/errors.ts';
import { neutralUpload } from '../submissions/neutral.ts';
import type { Library } from '../submissions/projects.ts';
import type { CopiedReference, NewReference, ReferenceFile } from '../submissions/references.ts';
import { readPeople, scrubberFor } from './erase.ts';
import type { Scrub } from './scrub.ts';
import { neutralNames } from './team-names.ts';

type Upload = Pick<Submission, 'id' | 'isFromTeam'> & { readonly team: Team };

/** An organizer's own file stays as it is. */
async function copyFile(
  { db, games }: Library,
  { id, isFromTeam, team }: Upload,
  scrub: Scrub,
): Promise<ReferenceFile> {
  if (team.isReference && !isFromTeam) return readSubmission(db, id);
  const { fileName, bytes } = await neutralUpload({ db, games }, id, team.number, scrub);
  return { fileName, bytes: bytes ?? (await readSubmission(db, id)).bytes, isFromTeam: true };
}

/** The reference that an upload becomes in the contest `contestId`. */
export async function referenceOfUpload(
  { db, games }: Library,
  upload: Upload,
  name: string,
  contestId: number,
): Promise<NewReference> {
  const scrub = await scrubberFor(await readPeople(db, upload.team.contestId));
  const file = await copyFile({ db, games }, upload, scrub);
  if (file.isFromTeam && contestId !== upload.team.contestId && scrub(name) !== name)
    throw httpError(400, 'personal-name');
  return { name, files: [file] };
}

/** A contest's references, for its copy. Each has its entry, and any newer file that is still being checked. */
export async function copyReferences({ db, games }: Library, contestId: number): Promise<CopiedReference[]> {
  const teams = await readPeople(db, contestId);
  const scrub = await scrubberFor(teams);
  const names = neutralNames(teams, scrub);
  const present = { contestId, isReference: true, withdrawnAt: null };
  const entries = [
    ...(await findEntries(db, present)),
    ...(await findEntries(db, present, { withUnchecked: true })),
  ];
  const references = await db.team.findMany({
    where: present,
    orderBy: { id: 'asc' },
    include: {
      submissions: {
        where: { id: { in: entries.map(({ submissionId }) => submissionId) } },
        orderBy: { id: 'asc' },
        select: { id: true, isFromTeam: true },
      },
    },
  });
  const copies: CopiedReference[] = [];
  for (const team of references) {
    const files: ReferenceFile[] = [];
    for (const upload of team.submissions)
      files.push(await copyFile({ db, games }, { ...upload, team }, scrub));
    copies.push({ name: names.get(team.id) ?? team.name, formerName: team.name, files });
  }
  return copies;
}
