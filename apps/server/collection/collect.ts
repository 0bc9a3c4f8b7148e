import type { CollectedRow } from '#api/submissions.ts';
import { extensionOf } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { entryName } from '#core/text/text.ts';
import { readPublished } from '#games/starter.ts';
import { type Contest, withContestLock } from '#store/database.ts';
import { gameOf } from '../contests/contests.ts';
import { organizersProgram } from '../http/apart.ts';
import { audit } from '../http/audit.ts';
import type { CallTo } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { readUploads } from '../http/upload.ts';
import { storeSubmission } from '../submissions/submissions.ts';
import { teamStates } from '../submissions/team-states.ts';
import type { plan } from './jobs.ts';

const planApart = organizersProgram<typeof plan>('collection', LIMITS.collectionMs, () =>
  httpError(400, 'invalid-request.hard-collection'),
);

/** Submits hand-ins for their teams. `beforeStoring` is told the moment from which they count. */
export async function collect(
  call: CallTo<'POST /contests/:slug/collect'>,
  contest: Contest,
  beforeStoring: (at: Date) => Promise<void>,
): Promise<CollectedRow[]> {
  const { db, query } = call;
  const contestId = contest.id;
  const published = await readPublished([gameOf(call, contest)]);
  const files = query.from === 'folder' ? 'folder' : await readUploads(call);
  const uploads = await db.submission.findMany({
    where: { team: { contestId } },
    select: { teamId: true, sha256: true },
  });
  const named = await db.team.findMany({ where: { contestId }, select: { id: true, firstNameKey: true } });
  const firstNames = new Map(named.map(({ id, firstNameKey }) => [id, firstNameKey]));
  const teams = (await teamStates(call, contestId)).map((team) => ({
    ...team,
    firstNameKey: firstNames.get(team.id),
  }));
  const planned = await planApart(files, teams, uploads, query, { published, settings: settingsOf(contest) });
  const rows = planned.map(({ upload: _, ...row }) => row);
  if (query.preview) return rows;

  const now = new Date();
  await beforeStoring(now);
  // The files are stored in one transaction, so that a tournament starts with all of them or with none.
  await withContestLock(db, contestId, async (tx) => {
    const taken: string[] = [];
    for (const [index, row] of rows.entries()) {
      const { upload } = planned[index];
      if (row.team === null || upload === undefined || (row.fate !== 'new' && row.fate !== 'replaces'))
        continue;
      // A platform puts students' names into a file's name, which would then reach the log and the archive.
      const fileName = entryName(row.team.number) + extensionOf(upload.fileName);
      row.submission = (
        await storeSubmission(
          tx,
          { contestId, teamId: row.team.id },
          { ...upload, fileName },
          { receivedAt: now, ignoresDeadline: true },
        )
      ).id;
      taken.push(fileName);
    }
    await audit(tx, call, { contestId, action: 'collect', subject: taken.join(', ') });
  });
  call.dispatcher.wake();
  return rows;
}
