import type { ReactNode } from 'react';
import type { TournamentView } from '#core/api.ts';
import type { StandingsRow } from '#core/standings.ts';
import { useSession } from '../api.ts';

/** `columns` is for a wide screen. On a narrow one they follow each other. */
export function Standings({
  tournament,
  columns,
}: {
  tournament: TournamentView;
  columns: number;
}): ReactNode {
  const { standings, absent, kind } = tournament;
  const height = Math.ceil(standings.length / columns);
  const starts = Array.from({ length: columns }, (_, column) => column * height);
  return (
    <>
      <div className="ranking">
        {starts.map((start) => (
          <Column key={start} tournament={tournament} rows={standings.slice(start, start + height)} />
        ))}
      </div>
      {absent.length > 0 && (
        <p className="hint">
          No accepted strategy{kind === 'saturday' && ', so 0 points'}: {absent.join(', ')}.
        </p>
      )}
    </>
  );
}

function Column({ tournament, rows }: { tournament: TournamentView; rows: StandingsRow[] }): ReactNode {
  const { standings, matchesTotal, matchesDone, status, contest } = tournament;
  const own = useSession().data?.team;
  const hasPoints = standings[0].points !== undefined;
  const share = (count: number): string => `${(100 * count * standings.length) / (2 * matchesTotal)}%`;
  return (
    <table className="standings" aria-label="Standings">
      <thead>
        <tr>
          <th scope="col">Rank</th>
          <th scope="col">Team</th>
          <td className="bar" />
          <th scope="col" className="number">
            Wins
          </th>
          <th scope="col" className="number">
            Draws
          </th>
          <th scope="col" className="number">
            Losses
          </th>
          {hasPoints && (
            <th scope="col" className="number">
              {status === 'finished' ? 'Points' : 'Points so far'}
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, team, wins, draws, losses, points }) => (
          <tr key={team} className={own?.contest === contest && own.name === team ? 'own' : undefined}>
            <td>
              <span className="rank" data-rank={matchesDone > 0 ? rank : undefined}>
                {rank}
              </span>
            </td>
            <th scope="row">
              <bdi>{team}</bdi>
            </th>
            <td className="bar">
              <div>
                <span className="won" style={{ width: share(wins) }} />
                <span className="drawn" style={{ width: share(draws) }} />
                <span className="lost" style={{ width: share(losses) }} />
              </div>
            </td>
            <td className="number strong">{wins}</td>
            <td className="number">{draws}</td>
            <td className="number">{losses}</td>
            {hasPoints && <td className="number points">{points}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
