import type { ReactNode } from 'react';
import type { Extension, SessionView } from '#api/teams.ts';
import { AdjustmentLine } from '../contest/Adjustment.tsx';
import { usePublicContest } from '../contest/contest.ts';
import { describeCannotWait } from '../contest/extension.ts';
import { formatMoment, useNow, useTimeZone } from '../contest/time.ts';
import { rich, t } from '../language/language.ts';

/** Says what keeps a team from playing for points, and what the organizers have decided for it alone. */
export function Standing({ team }: { team: NonNullable<SessionView['team']> }): ReactNode {
  const { withdrawn, confirmed, disqualified, extension, adjustments } = team;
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
      {extension?.isInForce && !withdrawn && disqualified === null && <OwnExtension extension={extension} />}
      {adjustments && disqualified === null && (
        <div className="notice">
          <p>
            {t('The organizers have adjusted your total. Other teams see the points, but not the reasons.')}
          </p>
          {adjustments.map((adjustment) => (
            <div key={adjustment.id}>
              <AdjustmentLine adjustment={adjustment} />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

function OwnExtension({ extension }: { extension: Extension }): ReactNode {
  const timeZone = useTimeZone();
  const now = useNow();
  if (Date.parse(extension.deadline) <= now) return null;
  const warnings = describeCannotWait(extension, timeZone);
  return (
    <p className={warnings.length > 0 ? 'notice gold' : 'notice good'} role="status">
      {t('Your team has an extension until {time}, which replaces every earlier deadline.', {
        time: formatMoment(extension.deadline, timeZone),
      })}{' '}
      <strong>{warnings.join(' ')}</strong>
    </p>
  );
}
