import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { ACTIVE_STATUSES, type TournamentSummary } from '#core/api.ts';
import { API, useTournaments } from '../api.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { Badge, Loaded, When } from '../shell/parts.tsx';
import { CrossTable } from './CrossTable.tsx';
import { Lobby } from './Lobby.tsx';
import { DAYS, Progress, StatusBadge } from './labels.tsx';
import { useLiveTournament } from './live.ts';
import { Standings } from './Standings.tsx';

/** More teams than this do not fit on a projector in one column. */
const CROWD = 10;

export function LeaderboardPage(): ReactNode {
  const { id } = useParams();
  return (
    <Loaded query={useTournaments(useContest().slug)}>
      {({ tournaments }) => {
        const shown =
          id === undefined ? headline(tournaments) : tournaments.find((each) => String(each.id) === id);
        if (shown === undefined)
          return id === undefined ? <Lobby /> : <h1 className="empty">There is no such tournament</h1>;
        return (
          <>
            <Leaderboard key={shown.id} summary={shown} />
            {tournaments.length > 1 && <Tournaments tournaments={tournaments} shown={shown} />}
          </>
        );
      }}
    </Loaded>
  );
}

/** What the room wants to see: the one being played, else the official result, else the latest. */
function headline(tournaments: TournamentSummary[]): TournamentSummary | undefined {
  const finished = tournaments.filter(({ status }) => status === 'finished');
  const active = tournaments.filter(({ status }) => ACTIVE_STATUSES.includes(status));
  const pool = active.length > 0 ? active : finished;
  return pool.find(({ kind }) => kind === 'saturday') ?? pool[0] ?? tournaments[0];
}

function Leaderboard({ summary }: { summary: TournamentSummary }): ReactNode {
  const contest = useContest();
  const { tournament, isConnected } = useLiveTournament(summary.id);
  const current = tournament ?? summary;
  const isFinal = current.kind === 'saturday';
  return (
    <div className="leaderboard">
      <div className="heading">
        <div>
          <p className="eyebrow">{contest.name}</p>
          <h1>{isFinal ? 'Saturday final' : 'Friday tournament'}</h1>
          <p className="row">
            <StatusBadge tournament={current} />
            {!isFinal && <Badge tone="plain">Indicative: it earns no points</Badge>}
            {!isConnected && <Badge tone="bad">Reconnecting…</Badge>}
          </p>
        </div>
        {current.matchesTotal > 0 && <Progress tournament={current} />}
      </div>

      {current.status === 'preparing' && (
        <p className="notice">Waiting for the checks of the last uploads.</p>
      )}
      {current.status === 'running' && current.matchesDone === 0 && (
        <p className="notice">Waiting for the first result. Upload checks and finals are judged first.</p>
      )}
      {tournament === null && <p className="loading">Loading…</p>}
      {current.reason !== null && <p className="notice bad">{current.reason}</p>}
      {current.replaced && (
        <p className="notice">A later {DAYS[current.kind]} tournament has replaced this one.</p>
      )}
      {tournament !== null && tournament.standings.length > 0 && (
        <div className={tournament.standings.length > CROWD ? 'boards crowded' : 'boards'}>
          <section className="card">
            <Standings
              tournament={tournament}
              columns={Math.min(3, Math.ceil(tournament.standings.length / CROWD))}
            />
            <p className="hint">
              Wins decide. Ties go to wins among the tied teams, then to fewer losses.{' '}
              <a href={`${API}/tournaments/${tournament.id}/standings.csv`}>Download as CSV</a>
            </p>
          </section>
          <CrossTable tournament={tournament} />
        </div>
      )}
    </div>
  );
}

function Tournaments({
  tournaments,
  shown,
}: {
  tournaments: TournamentSummary[];
  shown: TournamentSummary;
}): ReactNode {
  const { slug } = useContest();
  return (
    <nav className="tournaments" aria-label="Tournaments">
      {tournaments.map((each) => (
        <Link
          key={each.id}
          to={`/c/${slug}/t/${each.id}`}
          aria-current={each.id === shown.id ? 'page' : undefined}
        >
          <strong>{DAYS[each.kind]}</strong> <When time={each.startedAt} /> <StatusBadge tournament={each} />
        </Link>
      ))}
    </nav>
  );
}
