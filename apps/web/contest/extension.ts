// A team's extension replaces each earlier deadline, on that team's own pages.
import type { StageView } from '#api/stages.ts';
import type { Extension } from '#api/teams.ts';
import { useSession } from '../client/session.ts';
import { t } from '../language/language.ts';
import { usePublicContest } from './contest.ts';
import { nameOf, namesOf } from './stages.ts';
import { formatMoment } from './time.ts';

/** That of the signed-in team. An organizer's screen may be the projector, so there only the team's pages have it. */
export function useOwnExtension({ isTeamPage }: { isTeamPage: boolean }): Extension | undefined {
  const { slug } = usePublicContest();
  const { team, organizer } = useSession().data ?? {};
  const isShown = team?.contest === slug && (isTeamPage || !organizer);
  return isShown && !team.withdrawn ? team.extension : undefined;
}

/** What the contest's deadline is for a team with that extension. */
export function extended(deadline: string | null, extension: Extension | undefined): string | null {
  return deadline !== null && extension !== undefined && extension.deadline > deadline
    ? extension.deadline
    : deadline;
}

/** A stage that cannot wait takes the team's uploads only until it starts. */
export function extendedForStage(
  { key, deadline }: StageView,
  extension: Extension | undefined,
): string | null {
  const early = extension?.cannotWait.find((stage) => stage.key === key);
  if (extension === undefined || early === undefined) return extended(deadline, extension);
  return early.startsAt === null ? deadline : extended(deadline, { ...extension, deadline: early.startsAt });
}

/** Sentences that say which stages cannot wait. They are the same for the team and for the organizers. */
export function describeCannotWait({ cannotWait }: Extension, timeZone: string): string[] {
  const started = cannotWait.filter(({ startsAt }) => startsAt === null);
  return [
    ...(started.length > 0
      ? [
          t(
            '{stages} {count, plural, one {has already started, and takes no new upload unless an organizer runs it again} other {have already started, and take no new upload unless an organizer runs them again}}.',
            { stages: namesOf(started), count: started.length },
          ),
        ]
      : []),
    ...cannotWait.flatMap(({ startsAt, ...stage }) =>
      startsAt === null
        ? []
        : t('{stage} cannot wait: it starts on {time}, and later uploads do not play in it.', {
            stage: nameOf(stage),
            time: formatMoment(startsAt, timeZone),
          }),
    ),
  ];
}
