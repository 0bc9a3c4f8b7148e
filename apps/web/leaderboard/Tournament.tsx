import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CrossTableView, TournamentView } from '#api/tournaments.ts';
import { isFinal } from '#core/ranking/stages.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { csvLink } from '../api.ts';
import { t, told } from '../language/language.ts';
import { useContest } from '../shell/contest.ts';
import { Badge } from '../shell/parts.tsx';
import { CrossTable } from './CrossTable.tsx';
import { Progress, RANKINGS, StatusBadge, TITLES } from './labels.tsx';
import { WaitingFor } from './Preparing.tsx';
import { CROWD, Standings } from './Standings.tsx';

interface Props {
  tournament: TournamentView;
  crossTable: CrossTableView | null;
}

export function Tournament({ tournament, crossTable }: Props): ReactNode {
  const { slug, name } = useContest();
  const { id, kind, status, matchesDone, matchesTotal, reason, replaced, sealed } = tournament;
  return (
    <div className="leaderboard">
      <div className="heading">
        <div>
          <p className="eyebrow">{name}</p>
          <h1>{TITLES[kind]}</h1>
          <p className="row">
            <StatusBadge tournament={tournament} />
            {!isFinal(kind) && <Badge tone="plain">{t('Trial run: it earns no points')}</Badge>}
            <Link className="hint" to={`/c/${slug}/ceremony`}>
              {t('Projector view')}
            </Link>
          </p>
        </div>
        {matchesTotal > 0 && <Progress of={tournament} />}
      </div>

      {status === 'preparing' && <WaitingFor teams={tournament.waitingFor} />}
      {status === 'running' && matchesDone === 0 && (
        <p className="notice">{t('Waiting for the first result.')}</p>
      )}
      {reason !== null && <p className="notice bad">{told(reason, tournament.said)}</p>}
      {sealed && status !== 'cancelled' && (
        <p className="notice gold">
          {t('The results are sealed. The organizers will reveal them, from last place to first.')}
        </p>
      )}
      {replaced && <p className="notice">{t('A later tournament has replaced this one.')}</p>}
      <Boards tournament={tournament} crossTable={crossTable} path={`/c/${slug}/t/${id}`}>
        {!sealed && <a href={csvLink(id, 'standings')}>{t('Download as CSV')}</a>}
      </Boards>
    </div>
  );
}

/** The standings and the cross-table. Their links lead to pages under `path`. */
export function Boards({
  tournament,
  crossTable,
  path,
  children,
}: Props & { path: string; children?: ReactNode }): ReactNode {
  const { standings } = tournament;
  if (standings.length === 0) return null;
  return (
    <div className={standings.length > CROWD ? 'boards crowded' : 'boards'}>
      <section className="card">
        <TournamentStandings
          tournament={tournament}
          linkTo={
            crossTable
              ? ({ team }) => `${path}/${crossTable.teamIds[crossTable.teams.indexOf(team)]}`
              : undefined
          }
        />
        <p className="hint">
          {RANKINGS[tournament.rankedBy]} {children}
        </p>
      </section>
      {crossTable !== null && tournament.seats > 1 && (
        <CrossTable
          {...crossTable}
          countsPlaces={tournament.seats > 2}
          linkTo={(a, b) => `${path}/${crossTable.teamIds[a]}/${crossTable.teamIds[b]}`}
        />
      )}
    </div>
  );
}

export function TournamentStandings({
  tournament,
  linkTo,
}: {
  tournament: TournamentView;
  linkTo?(row: StandingsRow): string;
}): ReactNode {
  const { standings, absent, withdrawn, kind, status, matchesDone, matchesTotal, entries, distinctMatches } =
    tournament;
  const teams = absent.join(', ');
  return (
    <>
      <Standings
        rows={standings}
        matchesEach={(tournament.seats * matchesTotal) / entries}
        isSolo={tournament.seats === 1}
        linkTo={linkTo}
        isFinal={status === 'finished'}
      />
      {distinctMatches !== null && matchesDone > 0 && (
        <p className="hint">
          {t('Distinct matches: {distinct, number} of {played, number}.', {
            distinct: distinctMatches,
            played: matchesDone,
          })}
        </p>
      )}
      {absent.length > 0 && (
        <p className="hint">
          {isFinal(kind)
            ? t('No accepted strategy, so 0 points: {teams}.', { teams })
            : t('No accepted strategy: {teams}.', { teams })}
        </p>
      )}
      {withdrawn.length > 0 && (
        <p className="hint">
          {t('Withdrawn before the start, so not ranked: {teams}.', { teams: withdrawn.join(', ') })}
        </p>
      )}
    </>
  );
}
