import type { SubmissionView } from '#api/submissions.ts';
import { request } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { useContest } from '../contest/contest.ts';
import { extended, useOwnExtension } from '../contest/extension.ts';
import { useNow } from '../contest/time.ts';
import { latestOf, useVersions } from '../contest/versions.ts';

interface Submitting {
  /** The team's deadline has not passed, and it has not been withdrawn. */
  readonly isOpen: boolean;
  /** Sends a file, or an older upload again by its id. The server refuses it if the team has a newer upload than the page shows. */
  submit(upload: FormData | number): Promise<SubmissionView>;
}

export function useSubmitting(): Submitting {
  const { slug, schedule } = useContest();
  const deadline = extended(schedule.deadline, useOwnExtension({ isTeamPage: true }));
  const isWithdrawn = useSession().data?.team?.withdrawn;
  const versions = useVersions().data;
  const now = useNow();
  const query = { basedOn: versions && (latestOf(versions)?.id ?? 0) };
  return {
    isOpen: !isWithdrawn && (deadline === null || now < Date.parse(deadline)),
    submit: (upload) =>
      typeof upload === 'number'
        ? request('POST /submissions/:id/restore', { id: upload, query })
        : request('POST /contests/:slug/submissions', { slug, query, body: upload }),
  };
}
