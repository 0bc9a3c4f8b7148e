import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { StageEntry, SubmissionView } from '#api/submissions.ts';
import { request } from '../client/api.ts';
import { useContest, useOwnTeam } from './contest.ts';

export interface Version extends SubmissionView {
  /** A team's first upload is version 1. */
  readonly version: number;
  readonly isEntry: boolean;
  /** The closed stages that it is the entry of, and those that it came too late for. */
  readonly countsIn: readonly StageEntry[];
  readonly missed: readonly StageEntry[];
}

/** The team's entry, or the upload that will become it if its check succeeds. */
export function latestOf(versions: readonly Version[]): Version | undefined {
  return versions.find(({ status }) => status !== 'rejected');
}

/** The team's uploads, newest first. */
export function useVersions(): UseQueryResult<Version[]> {
  const { slug } = useContest();
  const team = useOwnTeam();
  return useQuery({
    queryKey: ['versions', team?.id],
    enabled: team !== null,
    async queryFn() {
      const {
        submissions,
        entry,
        closedStages = [],
      } = await request('GET /contests/:slug/submissions', { slug });
      return submissions.map((each, index) => ({
        ...each,
        version: submissions.length - index,
        isEntry: each.id === entry,
        countsIn: closedStages.filter((stage) => stage.entry === each.id),
        missed: closedStages.filter((stage) => (stage.entry ?? 0) < each.id),
      }));
    },
    // It polls slowly even when nothing is being checked, since a teammate may upload from another computer.
    refetchInterval: ({ state }) => (state.data?.some(({ status }) => status === 'checking') ? 400 : 5000),
  });
}
