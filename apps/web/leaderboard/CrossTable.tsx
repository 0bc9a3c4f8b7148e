import { type CSSProperties, type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';
import type { CrossTableView, TournamentView } from '#core/api.ts';
import { useApi } from '../api.ts';

export function CrossTable({ tournament }: { tournament: TournamentView }): ReactNode {
  const isRunning = tournament.status === 'running';
  // It grows with the square of the teams, so it is not sent with every result.
  const { data, refetch } = useApi<CrossTableView>(`/tournaments/${tournament.id}/cross-table`, {
    refetchInterval: (query) => (isRunning || query.state.error !== null ? 1000 : false),
  });
  useEffect(() => {
    if (!isRunning) void refetch();
  }, [isRunning, refetch]);
  if (data === undefined) return null;

  const { teams } = data;
  return (
    <section className="card">
      <div className="scroll">
        <table className="cross" aria-label="Pairings">
          <thead>
            <tr>
              <th scope="col">Pairings</th>
              {teams.map((team, column) => (
                <th key={team} scope="col" title={team} aria-label={team}>
                  {letterOf(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {teams.map((team, row) => (
              <tr key={team}>
                <th scope="row">
                  <span className="letter">{letterOf(row)}</span> <bdi>{team}</bdi>
                </th>
                {teams.map((rival, column) => (
                  <Pairing key={rival} tournament={tournament} table={data} row={row} column={column} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="hint">
        Wins and losses of the row's team against the column's. Choose one to watch its matches.
      </p>
    </section>
  );
}

/** Letters, since numbers would be taken for ranks or team numbers. */
function letterOf(index: number): string {
  return (index >= 26 ? letterOf(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

interface PairingProps {
  tournament: TournamentView;
  table: CrossTableView;
  row: number;
  column: number;
}

function Pairing({ tournament, table, row, column }: PairingProps): ReactNode {
  if (row === column) return <td className="self" />;
  const [won, lost, drawn] = [table.wins[row][column], table.wins[column][row], table.draws[row][column]];
  const played = won + lost + drawn;
  if (played === 0) return <td>·</td>;
  return (
    <td
      className={won > lost ? 'ahead' : won < lost ? 'behind' : 'level'}
      style={{ '--margin': Math.abs(won - lost) / played } as CSSProperties}
      title={`${table.teams[row]} against ${table.teams[column]}: ${won} won, ${drawn} drawn, ${lost} lost`}
    >
      <Link to={`/c/${tournament.contest}/t/${tournament.id}/${table.teamIds[row]}/${table.teamIds[column]}`}>
        {won}–{lost}
      </Link>
    </td>
  );
}
