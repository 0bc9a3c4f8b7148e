import { type ReactNode, useState } from 'react';
import type { StageKey } from '#core/ranking/stages.ts';
import { isFinal } from '#core/ranking/stages.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../shell/Confirm.tsx';
import { useContest } from '../../shell/contest.ts';
import { formatMoment, useNow } from '../../shell/time.ts';

interface Props {
  kind: StageKey;
  title: string;
  isRerun: boolean;
  onStart(dropsSchedule: boolean): void;
  onClose(): void;
}

/** What an organizer should know before a start that could spoil the result. */
export function StartDialog({ kind, title, isRerun, onStart, onClose }: Props): ReactNode {
  const { timeZone, deadline, [kind]: scheduled } = useContest().schedule;
  const now = useNow();
  const isAhead = (time: string | null): time is string => time !== null && Date.parse(time) > now;
  // A scheduled final would replace this one. An early Friday is more likely a rehearsal.
  const [drops, setDrops] = useState(isFinal(kind));
  return (
    <Confirm
      title={title}
      verb={isRerun ? t('Run it again') : t('Start it')}
      onConfirm={() => onStart(drops && isAhead(scheduled))}
      onClose={onClose}
    >
      <p>
        {t('It takes each team’s entry as it is now.')}{' '}
        {isRerun && t('Once it finishes, it replaces the earlier result, which stays readable.')}
      </p>
      {isFinal(kind) && isAhead(deadline) && (
        <p className="notice bad">
          {t('Teams have been told that they can upload until {time}.', {
            time: formatMoment(deadline, timeZone),
          })}
        </p>
      )}
      {isAhead(scheduled) && (
        <label className="boolean">
          <input type="checkbox" checked={drops} onChange={(event) => setDrops(event.target.checked)} />
          {t('Cancel the start scheduled for {time}. Otherwise its result will replace this one', {
            time: formatMoment(scheduled, timeZone),
          })}
        </label>
      )}
    </Confirm>
  );
}
