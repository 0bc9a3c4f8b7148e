import type { TeamState } from '#api/organizing.ts';
import type { SubmissionView } from '#api/submissions.ts';
import { findEntries } from '#store/entries.ts';
import type { Platform } from '../http/platform.ts';
import { MEMBERS, teamsThatPlayed, viewStatus, viewTeam } from '../teams/teams.ts';
import { LISTED, viewSubmission } from './submissions.ts';

/** A contest's teams, or else its references, with what organizers see of each. */
export async function teamStates(
  platform: Platform,
  contestId: number,
  isReference = false,
): Promise<TeamState[]> {
  const { db } = platform;
  const teams = await db.team.findMany({
    where: { contestId, isReference },
    orderBy: { number: 'asc' },
    include: { members: MEMBERS },
  });
  if (teams.length === 0) return [];
  const entries = await findEntries(db, { contestId, isReference });
  const uploads = await db.submission.groupBy({
    by: ['teamId'],
    where: { team: { contestId, isReference } },
    _count: true,
    _max: { id: true },
  });
  const played = await teamsThatPlayed(db, contestId);
  const ids = [
    ...entries.map(({ submissionId }) => submissionId),
    ...uploads.map(({ _max }) => Number(_max.id)),
  ];
  const submissions = await db.submission.findMany({ where: { id: { in: ids } }, ...LISTED });
  const views = new Map<unknown, SubmissionView>(
    submissions.map((each) => [each.id, viewSubmission(platform, each)]),
  );

  return teams.map((team) => {
    const own = uploads.find(({ teamId }) => teamId === team.id);
    return {
      ...viewTeam(team),
      members: team.members,
      ...viewStatus(team),
      hasPlayed: played.has(team.id),
      uploads: own?._count ?? 0,
      entry: views.get(entries.find(({ teamId }) => teamId === team.id)?.submissionId) ?? null,
      latest: views.get(own?._max.id) ?? null,
    };
  });
}
