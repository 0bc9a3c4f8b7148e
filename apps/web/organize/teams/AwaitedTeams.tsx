import { type ReactNode, useState } from 'react';
import type { Overview } from '#api/organizing.ts';
import type { TeamView } from '#api/teams.ts';
import { useAction, useApi, useTournaments } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { nameOf } from '../../contest/stages.ts';
import { formatMoment, useNow } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { Confirm } from '../../parts/Confirm.tsx';
import { Failure } from '../../parts/parts.tsx';
import { type Confirmation, sendConfirmation, TeamsToConfirm, useConfirmation } from './confirmation.tsx';

/** Asks about the unconfirmed teams that a scheduled start waits for, or will. Every organizers' page shows it. */
export function AwaitedTeams({ toConfirm: { teams, stages: keys } }: Pick<Overview, 'toConfirm'>): ReactNode {
  const { slug, stages, schedule } = useContest();
  const now = useNow();
  const [isAsking, setAsking] = useState(false);
  const answer = useAction((confirmation: Confirmation) => sendConfirmation(slug, confirmation));
  const preparing = useTournaments(slug).data?.tournaments.findLast(
    ({ kind, status }) => status === 'preparing' && keys.includes(kind),
  );
  const run = useApi(
    'GET /tournaments/:id',
    { id: preparing?.id ?? 0 },
    { enabled: preparing !== undefined, refetchInterval: 1500 },
  ).data;
  const isWaiting = run !== undefined && run.unconfirmed.length > 0;
  const next = stages
    .flatMap((stage) =>
      keys.includes(stage.key) && stage.startsAt ? { stage, at: Date.parse(stage.startsAt) } : [],
    )
    .filter(({ at }) => at > now)
    .sort((a, b) => a.at - b.at)
    .at(0);
  const count = teams.length;
  const words = isWaiting
    ? t(
        '{stage} is waiting for you. It starts once you confirm or withdraw {count, plural, one {# team that signed itself up} other {# teams that signed themselves up}}.',
        { stage: nameOf(run), count },
      )
    : next &&
      t(
        '{stage} is scheduled for {time}. It will wait until you confirm or withdraw {count, plural, one {# team that signed itself up} other {# teams that signed themselves up}}.',
        { stage: nameOf(next.stage), time: formatMoment(next.at, schedule.timeZone), count },
      );
  return (
    <>
      {words && (
        <div className={isWaiting ? 'notice bad unprinted' : 'notice gold unprinted'}>
          <p role="status">{words}</p>
          <button
            type="button"
            className="primary"
            disabled={answer.isPending}
            onClick={() => setAsking(true)}
          >
            {t('Review the teams')}
          </button>
          <Failure error={answer.error} />
        </div>
      )}
      {isAsking && <Review teams={teams} onAnswer={answer.mutate} onClose={() => setAsking(false)} />}
    </>
  );
}

interface ReviewProps {
  teams: readonly TeamView[];
  onAnswer(confirmation: Confirmation): void;
  onClose(): void;
}

function Review({ teams, onAnswer, onClose }: ReviewProps): ReactNode {
  const list = useConfirmation(teams);
  const { confirm, withdraw } = list.answer;
  return (
    <Confirm
      title={t('Who plays for points?')}
      verb={
        confirm.length > 0
          ? t('Confirm {count, plural, one {# team} other {# teams}}', { count: confirm.length })
          : t('Withdraw {count, plural, one {# team} other {# teams}}', { count: withdraw.length })
      }
      onConfirm={() => onAnswer(list.answer)}
      onClose={onClose}
    >
      <TeamsToConfirm list={list} />
    </Confirm>
  );
}
