import type { SubmissionView } from '#core/api.ts';
import { request } from '../api.ts';
import { useSession } from '../session.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { useNow } from '../shell/time.ts';
import { latestOf, useVersions } from './versions.ts';

interface Submitting {
  /** The deadline has not passed, and the team has not been withdrawn. */
  readonly isOpen: boolean;
  /** The server refuses it if the team has a newer upload than the page shows. */
  submit(path: string, form?: FormData): Promise<SubmissionView>;
}

export function useSubmitting(): Submitting {
  const { deadline } = useContest().schedule;
  const isWithdrawn = useSession().data?.team?.withdrawn;
  const versions = useVersions().data;
  const now = useNow();
  const query = versions === undefined ? '' : `?basedOn=${latestOf(versions)?.id ?? 0}`;
  return {
    isOpen: !isWithdrawn && (deadline === null || now < Date.parse(deadline)),
    submit: (path, form) => request('POST', path + query, form),
  };
}
