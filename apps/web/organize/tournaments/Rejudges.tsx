import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import type { RejudgeScope, TournamentView } from '#api/tournaments.ts';
import { request, useAction, useApi } from '../../api.ts';
import { t } from '../../language/language.ts';
import { Failure, submitTo } from '../../shell/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { Rejudge } from './Rejudge.tsx';

export function Rejudges({ tournament }: { tournament: TournamentView }): ReactNode {
  const { id } = tournament;
  const { rejudges = [] } =
    useApi('GET /tournaments/:id/rejudges', { id }, { refetchInterval: 1500 }).data ?? {};
  const open = useAction((body: RejudgeScope) => request('POST /tournaments/:id/rejudges', { id, body }));
  const [params] = useSearchParams();
  const teams = useOverview().teams.filter(({ name }) =>
    tournament.standings.some(({ team }) => team === name),
  );
  const options = teams.map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
  const isBusy =
    open.isPending || tournament.status !== 'finished' || rejudges.some(({ status }) => status === 'open');

  return (
    <section className="card">
      <h2>{t('Rejudge')}</h2>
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
        <label>
          {t('Team')}
          <select name="team">{options}</select>
        </label>
        <label>
          {t('Opponent')}
          <select name="team">
            <option value="">{t('All the others')}</option>
            {options}
          </select>
        </label>
        <button type="submit" disabled={isBusy}>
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
      <Failure error={open.error} />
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
    </section>
  );
}
