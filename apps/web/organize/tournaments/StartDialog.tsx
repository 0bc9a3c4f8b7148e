import { type ReactNode, useState } from 'react';
import type { StageView } from '#api/stages.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../shell/Confirm.tsx';
import { useContest } from '../../shell/contest.ts';
import { formatMoment, useNow } from '../../shell/time.ts';

interface Props {
  stage: StageView;
  title: string;
  isRerun: boolean;
  onStart(dropsSchedule: boolean): void;
  onClose(): void;
}

/** What an organizer should know before a start that could spoil the result. */
export function StartDialog({ stage, title, isRerun, onStart, onClose }: Props): ReactNode {
  const { schedule } = useContest();
  const { timeZone } = schedule;
  const [isFinal, scheduled, deadline] = [
    stage.weight > 0,
    stage.startsAt,
    stage.deadline ?? schedule.deadline,
  ];
  const now = useNow();
  const isAhead = (time: string | null): time is string => time !== null && Date.parse(time) > now;
  // A scheduled final would replace this one. An early Friday is more likely a rehearsal.
  const [drops, setDrops] = useState(isFinal);
  return (
    <Confirm
      title={title}
      verb={isRerun ? t('Run it again') : t('Start it')}
      onConfirm={() => onStart(drops && isAhead(scheduled))}
      onClose={onClose}
    >
      <p>
        {stage.deadline === null || isAhead(stage.deadline)
          ? t('It takes each team’s entry as it is now.')
          : t('It takes each team’s entry as it was on {time}.', {
              time: formatMoment(stage.deadline, timeZone),
            })}{' '}
        {isRerun && t('Once it finishes, it replaces the earlier result, which stays readable.')}
      </p>
      {isFinal && isAhead(deadline) && (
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
