import { type ReactNode, useState } from 'react';
import type { StageView } from '#api/stages.ts';
import type { TeamView } from '#api/teams.ts';
import { useContest } from '../../contest/contest.ts';
import { formatMoment, useNow } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { Box } from '../../parts/Input.tsx';
import { ExtensionsAtStart } from '../Extensions.tsx';
import { type Confirmation, TeamsToConfirm, useConfirmation } from '../teams/confirmation.tsx';

export interface StartChoices extends Confirmation {
  dropsSchedule: boolean;
}

interface Props {
  stage: StageView;
  title: string;
  isRerun: boolean;
  unconfirmed: readonly TeamView[];
  /** What was chosen for a start that a newcomer has just stopped. */
  refused?: StartChoices;
  onStart(choices: StartChoices): void;
  onClose(): void;
}

/** What an organizer should know before a start that could spoil the result. */
export function StartDialog({
  stage,
  title,
  isRerun,
  unconfirmed,
  refused,
  onStart,
  onClose,
}: Props): ReactNode {
  const { schedule } = useContest();
  const { timeZone } = schedule;
  const isFinal = stage.weight > 0;
  const scheduled = stage.startsAt;
  const deadline = stage.deadline ?? schedule.deadline;
  const now = useNow();
  const isAhead = (time: string | null): time is string => time !== null && Date.parse(time) > now;
  // A scheduled final would replace this one. An early trial run is more likely a rehearsal.
  const [drops, setDrops] = useState(refused?.dropsSchedule ?? isFinal);
  const list = useConfirmation(unconfirmed);
  const verb = isRerun ? t('Run it again') : t('Start it');
  return (
    <Confirm
      title={title}
      verb={
        list.answer.confirm.length > 0
          ? t('Confirm {count, plural, one {# team} other {# teams}} and start', {
              count: list.answer.confirm.length,
            })
          : verb
      }
      onConfirm={() => onStart({ ...list.answer, dropsSchedule: drops && isAhead(scheduled) })}
      onClose={onClose}
    >
      {refused && list.teams.length > 0 && (
        <p className="notice gold" role="alert">
          {t('It has not started, because another team needs your answer.')}
        </p>
      )}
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
      <ExtensionsAtStart deadline={stage.deadline} />
      <TeamsToConfirm list={list} />
      {isAhead(scheduled) && (
        <Box checked={drops} onChange={setDrops}>
          {t('Cancel the start scheduled for {time}. Otherwise its result will replace this one', {
            time: formatMoment(scheduled, timeZone),
          })}
        </Box>
      )}
    </Confirm>
  );
}
