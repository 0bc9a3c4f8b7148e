import type { ReactNode } from 'react';
import type { TeamStatus } from '#api/teams.ts';
import { rich, t } from '../language/language.ts';
import { usePublicContest } from '../shell/contest.ts';

/** Says what keeps a team from playing for points, if anything does. */
export function Standing({ team: { withdrawn, confirmed, disqualified } }: { team: TeamStatus }): ReactNode {
  const { confirmsTeams } = usePublicContest();
  return (
    <>
      {disqualified !== null && (
        <div className="notice bad">
          <p>
            {t(
              'Your team has been disqualified. It has no rank and no points, and enters no new tournament.',
            )}
          </p>
          {rich('Reason: {reason}', { reason: <bdi>{disqualified}</bdi> })}
        </div>
      )}
      {withdrawn && (
        <p className="notice bad">{t('Your team has been withdrawn from the contest. Ask an organizer.')}</p>
      )}
      {confirmsTeams && !confirmed && !withdrawn && disqualified === null && (
        <p className="notice">
          {t(
            'An organizer has yet to confirm your team. You can upload and practise now, and will play for points once that is done.',
          )}
        </p>
      )}
    </>
  );
}
