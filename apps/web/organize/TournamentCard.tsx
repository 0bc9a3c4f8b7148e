import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { ACTIVE_STATUSES, type TournamentKind, type TournamentSummary } from '#core/api.ts';
import type { TeamState } from '#core/organizer-api.ts';
import { plural } from '#core/text.ts';
import { request, useAction } from '../api.ts';
import { DAYS, Progress, StatusBadge } from '../leaderboard/labels.tsx';
import { Confirm } from '../shell/Confirm.tsx';
import { useContest } from '../shell/ContestLayout.tsx';
import { Failure, When } from '../shell/parts.tsx';

const PURPOSES: Record<TournamentKind, string> = {
  friday: 'Indicative: it shows teams where they stand, and earns no points.',
  saturday: 'The final: it alone gives the ranking and the hackathon points.',
};

interface Props {
  kind: TournamentKind;
  latest: TournamentSummary | undefined;
  teams: TeamState[];
}

export function TournamentCard({ kind, latest, teams }: Props): ReactNode {
  const { slug, settings } = useContest();
  const [asking, setAsking] = useState<'again' | 'cancel' | null>(null);
  const start = useAction(() =>
    request('POST', `/contests/${slug}/tournaments`, { kind, after: latest?.id ?? null }),
  );
  const cancel = useAction(() => request('POST', `/tournaments/${latest?.id}/cancel`));
  const day = DAYS[kind];
  const isActive = latest !== undefined && ACTIVE_STATUSES.includes(latest.status);
  const entries = teams.filter(({ entry }) => entry !== null).length;
  const matches = (entries * Math.max(0, entries - 1) * settings.matchesPerPairing) / 2;

  return (
    <section className="card" aria-label={day}>
      <h2 className="row">
        {day} {latest && <StatusBadge tournament={latest} />}
      </h2>
      <p>{PURPOSES[kind]}</p>
      {latest !== undefined && (
        <>
          <Progress of={latest} />
          <p className="hint">
            Started <When time={latest.startedAt} />. {latest.reason}{' '}
            <Link to={`../t/${latest.id}`}>See the leaderboard</Link>
          </p>
        </>
      )}
      <div className="row">
        <button
          type="button"
          className="primary"
          disabled={isActive || start.isPending}
          onClick={() => (latest === undefined ? start.mutate() : setAsking('again'))}
        >
          {latest === undefined || isActive ? `Start ${day}` : `Run ${day} again`}
        </button>
        {isActive ? (
          <button type="button" onClick={() => setAsking('cancel')}>
            Cancel it
          </button>
        ) : (
          <span className="hint">
            {plural(entries, 'entry', 'entries')} now, so {plural(matches, 'match', 'matches')}
          </span>
        )}
      </div>
      <Failure error={start.error ?? cancel.error} />

      {asking === 'again' && (
        <Confirm
          title={`Run ${day} again?`}
          verb="Run it again"
          onConfirm={() => start.mutate()}
          onClose={() => setAsking(null)}
        >
          <p>
            It takes each team's entry as it is now. Once it finishes, it replaces the earlier result, which
            stays readable.
          </p>
        </Confirm>
      )}
      {asking === 'cancel' && (
        <Confirm
          title={`Cancel ${day}?`}
          verb="Cancel the tournament"
          onConfirm={() => cancel.mutate()}
          onClose={() => setAsking(null)}
        >
          <p>It cannot be resumed, and its results will not count. You can start a new one.</p>
        </Confirm>
      )}
    </section>
  );
}
