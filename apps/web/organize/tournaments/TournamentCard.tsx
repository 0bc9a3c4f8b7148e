import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { StageView } from '#api/stages.ts';
import type { TournamentSummary } from '#api/tournaments.ts';
import type { Day } from '#api/weekend.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { ApiError, request, useAction } from '../../api.ts';
import { t, told } from '../../language/language.ts';
import { OutOfDate, Progress, StatusBadge } from '../../leaderboard/labels.tsx';
import { Preparing } from '../../leaderboard/Preparing.tsx';
import { Confirm } from '../../shell/Confirm.tsx';
import { useContest } from '../../shell/contest.ts';
import { Failure, lastError } from '../../shell/parts.tsx';
import { dayOf, describeStage, isHackathon, nameOf } from '../../shell/stages.ts';
import { formatMoment } from '../../shell/time.ts';
import { useOverview } from '../OrganizeLayout.tsx';
import { sendConfirmation } from '../teams/confirmation.tsx';
import { TimeLeft } from './Forecast.tsx';
import { Repeats } from './Repeats.tsx';
import { type StartChoices, StartDialog } from './StartDialog.tsx';

const WORDS: Record<Day, Record<'purpose' | 'start' | 'again', string>> = {
  friday: {
    purpose: t('This is a trial run. It shows teams where they stand, and earns no points.'),
    start: t('Start Friday'),
    again: t('Run Friday again'),
  },
  saturday: {
    purpose: t('The final: it alone gives the ranking and the hackathon points.'),
    start: t('Start Saturday'),
    again: t('Run Saturday again'),
  },
};

export function TournamentCard({
  stage,
  runs,
}: {
  stage: StageView;
  /** Newest first. */
  runs: TournamentSummary[];
}): ReactNode {
  const { key: kind, sealed, weight, startsAt } = stage;
  const newest = runs.at(0);
  // A cancelled run replaces nothing, so the result before it still stands.
  const shown = runs.find(({ status }) => status !== 'cancelled') ?? newest;
  const { skippedStarts, toConfirm } = useOverview();
  const skipped = skippedStarts.find((each) => each.kind === kind);
  const unconfirmed = toConfirm.stages.includes(kind) ? toConfirm.teams : [];
  const { slug, schedule, stages } = useContest();
  const [asking, setAsking] = useState<'start' | 'start again' | 'cancel' | null>(null);
  const start = useAction(async ({ dropsSchedule, ...confirmation }: StartChoices) => {
    await sendConfirmation(slug, confirmation);
    await request('POST /contests/:slug/tournaments', { slug, body: { kind, after: newest?.id ?? null } });
    if (dropsSchedule)
      await request('PATCH /contests/:slug/stages/:key', { slug, key: kind, body: { startsAt: null } });
  });
  const begin = (choices: StartChoices): void =>
    start.mutate(choices, {
      onError(error) {
        if (error instanceof ApiError && error.said?.code === 'unconfirmed-teams') setAsking('start again');
      },
    });
  const control = useAction((step: 'pause' | 'resume' | 'cancel') =>
    request(`POST /tournaments/:id/${step}`, { id: Number(shown?.id) }),
  );
  const seal = useAction((wanted: boolean) =>
    request('PATCH /contests/:slug/stages/:key', { slug, key: kind, body: { sealed: wanted } }),
  );
  // The box has its own state, or it would spring back until the request is seen to be pending.
  const [ticked, setTicked] = useState<boolean | null>(null);
  const tick = (wanted: boolean): void => {
    setTicked(wanted);
    seal.mutate(wanted, { onSettled: () => setTicked(null) });
  };
  const day = isHackathon({ stages }) ? dayOf(stage) : undefined;
  const name = nameOf(stage);
  const words = day
    ? WORDS[day]
    : {
        purpose: describeStage(stage, stages),
        start: t('Start {name}', { name }),
        again: t('Run {name} again', { name }),
      };
  const isActive = shown !== undefined && ACTIVE_STATUSES.includes(shown.status);
  const isHarmless = weight === 0 && shown === undefined && startsAt === null && unconfirmed.length === 0;
  const finished = runs.find(({ status }) => status === 'finished');
  // Only the reveal ends a seal.
  const isSealedNow = isActive && shown.sealed;
  const isPaused = shown?.status === 'paused';

  return (
    <section className="card" aria-label={name}>
      <h2 className="row">
        <bdi>{name}</bdi> {shown && <StatusBadge tournament={shown} />}
      </h2>
      <p>{words.purpose}</p>
      {shown && <OutOfDate tournament={shown} />}
      {skipped && (
        <p className="notice bad" role="status">
          {t('The start scheduled for {time} did not happen.', {
            time: formatMoment(skipped.at, schedule.timeZone),
          })}{' '}
          {told(skipped.reason, skipped.said)}
        </p>
      )}
      {newest?.reason && (
        <p className="notice bad" role="status">
          {newest.status === 'cancelled' &&
            (newest === shown
              ? t('This run was cancelled.')
              : t('A later run was cancelled, so this result stands.'))}{' '}
          {told(newest.reason, newest.said)}
        </p>
      )}
      {(weight > 0 || sealed) && (
        <label className="boolean">
          <input
            type="checkbox"
            checked={isSealedNow || (ticked ?? sealed)}
            disabled={isSealedNow || seal.isPending}
            onChange={(event) => tick(event.target.checked)}
          />
          {shown === undefined || isActive
            ? t('Seal it: nobody sees a result until I reveal them, from last place to first')
            : t('Seal the next run, if there is one')}
        </label>
      )}
      {shown !== undefined && (
        <>
          <Progress of={shown} />
          <p className="hint">{shown.status === 'running' && <TimeLeft id={shown.id} />}</p>
          {shown.status === 'preparing' && <Preparing id={shown.id} />}
          <Repeats id={shown.id} />
          <p className="row">
            <Link to={`/c/${slug}/ceremony/${shown.id}`}>{t('Projector view')}</Link>
            <Link to={`t/${shown.id}`}>{t('Results, exports and rejudging')}</Link>
          </p>
        </>
      )}
      <div className="row">
        {!isActive && finished?.sealed && (
          <Link className="button primary" to={`/c/${slug}/ceremony/${finished.id}`}>
            {t('Reveal the results')}
          </Link>
        )}
        <button
          type="button"
          className={shown === undefined ? 'primary' : undefined}
          disabled={isActive || start.isPending}
          onClick={() =>
            isHarmless ? begin({ confirm: [], withdraw: [], dropsSchedule: false }) : setAsking('start')
          }
        >
          {shown === undefined || isActive ? words.start : words.again}
        </button>
        {isActive && (
          <>
            <button
              type="button"
              disabled={shown.status === 'preparing' || control.isPending}
              onClick={() => control.mutate(isPaused ? 'resume' : 'pause')}
            >
              {isPaused ? t('Resume') : t('Pause')}
            </button>
            <button type="button" onClick={() => setAsking('cancel')}>
              {t('Cancel it')}
            </button>
          </>
        )}
      </div>
      <Failure error={lastError(start, control, seal)} />

      {(asking === 'start' || asking === 'start again') && (
        <StartDialog
          key={asking}
          stage={stage}
          title={shown ? words.again : words.start}
          isRerun={runs.some(({ status }) => status === 'finished')}
          unconfirmed={unconfirmed}
          refused={asking === 'start again' ? start.variables : undefined}
          onStart={begin}
          onClose={() => setAsking(null)}
        />
      )}
      {asking === 'cancel' && (
        <Confirm
          title={t('Cancel this tournament?')}
          verb={t('Cancel the tournament')}
          onConfirm={() => control.mutate('cancel')}
          onClose={() => setAsking(null)}
        >
          <p>{t('It cannot be resumed, and its results will not count. You can start a new one.')}</p>
        </Confirm>
      )}
    </section>
  );
}
