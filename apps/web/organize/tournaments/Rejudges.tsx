import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { RejudgeScope, RejudgeView, TournamentView } from '#api/tournaments.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { sumOf } from '#core/sum.ts';
import { request, SLOW_POLL_MS, useAction, useApi } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { Card, Failure, submitTo } from '../../parts/parts.tsx';
import { type Option, Select } from '../../parts/Select.tsx';
import { EndedLinks } from '../workers/LinkRejudge.tsx';
import { Rejudge } from './Rejudge.tsx';

/** A rejudge of all that a lab played is large, and is read less often. */
function pollMs(rejudges: readonly RejudgeView[] = []): number {
  return 1500 + sumOf(rejudges, ({ matchesTotal }) => matchesTotal) / 2;
}

export function Rejudges({ tournament }: { tournament: TournamentView }): ReactNode {
  const { id } = tournament;
  const isFinished = tournament.status === 'finished';
  const { rejudges = [] } =
    useApi(
      'GET /tournaments/:id/rejudges',
      { id },
      { refetchInterval: ({ state }) => pollMs(state.data?.rejudges) },
    ).data ?? {};
  const open = useAction((body: RejudgeScope) => request('POST /tournaments/:id/rejudges', { id, body }));
  const [params] = useSearchParams();
  const crossTable = useApi(
    'GET /tournaments/:id/cross-table',
    { id },
    { enabled: isFinished, refetchInterval: SLOW_POLL_MS },
  );
  const { teams = [], teamIds = [] } = crossTable.data ?? {};
  const optionsOf = (ids: number[]): Option[] =>
    ids
      // A house strategy has no id, so it cannot be chosen.
      .filter((teamId) => teamId > 0)
      .sort((a, b) => a - b)
      .map((teamId) => [teamId, teams[teamIds.indexOf(teamId)]]);
  // Where teams meet only the references, those come after the rows of the standings.
  const opponents =
    FORMATS[tournament.format].references === 'opponents' ? teamIds.slice(tournament.entries) : teamIds;
  const isBusy = open.isPending || !isFinished || rejudges.some(({ status }) => status === 'open');

  return (
    <Card title={t('Rejudge')}>
      <p className="hint">
        {t(
          'Once the tournament has finished, play some matches again, with the same entries and seeds. You see what would change before anything does.',
        )}
      </p>
      <form
        className="field"
        onSubmit={submitTo((form) =>
          open.mutate({ teams: [...new Set(form.getAll('team'))].filter(Boolean).map(Number) }),
        )}
      >
        <Select label={t('Team')} name="team" options={optionsOf(teamIds)} />
        <Select
          label={t('Opponent')}
          name="team"
          options={[['', t('All the others')], ...optionsOf(opponents)]}
        />
        <button type="submit" disabled={isBusy || teamIds.length === 0}>
          {t('Play these again')}
        </button>
      </form>
      <form
        className="field"
        onSubmit={submitTo((form) => open.mutate({ match: Number(form.get('match')) }))}
      >
        <label>
          {t('One match, by its number')}
          <input name="match" type="number" min={1} required defaultValue={params.get('match') ?? ''} />
        </label>
        <button type="submit" disabled={isBusy}>
          {t('Play it again')}
        </button>
      </form>
      <Failure error={open.error ?? crossTable.error} />
      {isFinished && <EndedLinks tournamentId={id} />}
      {tournament.sealed && tournament.revealed > 0 && (
        <p className="notice gold">
          {t(
            'If a rejudge changes the rank of a team that you have revealed, that place and those above it are hidden again.',
          )}
        </p>
      )}
      <ul className="history">
        {rejudges.map((rejudge) => (
          <li key={rejudge.id}>
            <Rejudge rejudge={rejudge} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
