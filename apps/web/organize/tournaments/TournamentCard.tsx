import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { StageView } from '#api/stages.ts';
import type { TournamentSummary } from '#api/tournaments.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { ApiError, request, useAction, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { describeStage, isSimple, wordsOf } from '../../contest/stages.ts';
import { formatMoment } from '../../contest/time.ts';
import { t, translateText } from '../../language/language.ts';
import { OutOfDate, Progress, StatusBadge } from '../../leaderboard/labels.tsx';
import { describeWait } from '../../leaderboard/preparing.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { Box } from '../../parts/Input.tsx';
import { Failure, lastError } from '../../parts/parts.tsx';
import { useRunningExtensions } from '../Extensions.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { sendConfirmation } from '../teams/confirmation.tsx';
import { EndedLinks } from '../workers/LinkRejudge.tsx';
import { TimeLeft } from './Forecast.tsx';
import { Repeats } from './Repeats.tsx';
import { type StartChoices, StartDialog } from './StartDialog.tsx';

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
  const [asking, setAsking] = useState<'start' | 'start again' | null>(null);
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
  const words = wordsOf(stage);
  const purpose = !isSimple(stages)
    ? describeStage(stage, stages)
    : weight === 0
      ? t('This is a trial run. It shows teams where they stand, and earns no points.')
      : t('The final: it alone gives the ranking and the points.');
  const isActive = shown !== undefined && ACTIVE_STATUSES.includes(shown.status);
  const concernsNobody = useRunningExtensions().length === 0 && unconfirmed.length === 0;
  const isHarmless = weight === 0 && shown === undefined && startsAt === null && concernsNobody;
  const finished = runs.find(({ status }) => status === 'finished');
  // Only the reveal ends a seal.
  const isSealedNow = isActive && shown.sealed;
  const isPaused = shown?.status === 'paused';

  return (
    <section className="card" aria-label={words.name}>
      <h2 className="row">
        <bdi>{words.name}</bdi> {shown && <StatusBadge tournament={shown} />}
      </h2>
      <p>{purpose}</p>
      {shown && <OutOfDate tournament={shown} />}
      {skipped && (
        <p className="notice bad" role="status">
          {t('The start scheduled for {time} did not happen.', {
            time: formatMoment(skipped.at, schedule.timeZone),
          })}{' '}
          {translateText(skipped.reason, skipped.said)}
        </p>
      )}
      {newest?.reason && (
        <p className="notice bad" role="status">
          {newest.status === 'cancelled' &&
            (newest === shown
              ? t('This run was cancelled.')
              : t('A later run was cancelled, so this result stands.'))}{' '}
          {translateText(newest.reason, newest.said)}
        </p>
      )}
      {(weight > 0 || sealed) && (
        <Box
          checked={isSealedNow || (ticked ?? sealed)}
          disabled={isSealedNow || seal.isPending}
          onChange={tick}
        >
          {shown === undefined || isActive
            ? t('Seal it: nobody sees a result until I reveal them, from last place to first')
            : t('Seal the next run, if there is one')}
        </Box>
      )}
      {shown !== undefined && (
        <>
          <Progress of={shown} />
          <p className="hint">
            {shown.status === 'running' && shown.reason === null && <TimeLeft id={shown.id} />}
          </p>
          <RunNotices {...shown} />
          {shown.status === 'finished' && <EndedLinks tournamentId={shown.id} whileItRan />}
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
            <ConfirmButton
              label={t('Cancel it')}
              title={t('Cancel this tournament?')}
              verb={t('Cancel the tournament')}
              onConfirm={() => control.mutate('cancel')}
            >
              <p>{t('It cannot be resumed, and its results will not count. You can start a new one.')}</p>
            </ConfirmButton>
          </>
        )}
      </div>
      <Failure error={lastError(start, control, seal)} />

      {asking !== null && (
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
    </section>
  );
}

/** What only the whole tournament tells, and not its summary. */
function RunNotices({ id, status }: TournamentSummary): ReactNode {
  const refetchInterval = status === 'preparing' ? 1500 : 3000;
  const tournament = useApi('GET /tournaments/:id', { id }, { refetchInterval }).data;
  if (tournament === undefined) return null;
  return status === 'preparing' ? (
    <p className="notice">{describeWait(tournament)}</p>
  ) : (
    <Repeats tournament={tournament} />
  );
}
