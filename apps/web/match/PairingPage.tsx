import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { MatchSummary } from '#core/api.ts';
import { request } from '../api.ts';
import { Loaded } from '../shell/parts.tsx';
import { Result } from './Result.tsx';

async function allMatches(path: string): Promise<MatchSummary[]> {
  const matches: MatchSummary[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const page: { matches: MatchSummary[]; nextCursor: string | null } = await request(
      'GET',
      `${path}&cursor=${cursor}`,
    );
    matches.push(...page.matches);
    cursor = page.nextCursor;
  }
  return matches.sort((a, b) => a.id - b.id);
}

export function PairingPage(): ReactNode {
  const { id, a, b } = useParams();
  const path = `/tournaments/${Number(id)}/matches?team=${Number(a)}&team=${Number(b)}`;
  const query = useQuery({ queryKey: [path], queryFn: () => allMatches(path) });
  return (
    <>
      <p className="eyebrow">
        <Link to={`../t/${id}`}>Leaderboard</Link>
      </p>
      <Loaded query={query}>
        {(matches) =>
          matches.length === 0 ? (
            <h1 className="empty">These teams have not met yet</h1>
          ) : (
            <Pairing matches={matches} />
          )
        }
      </Loaded>
    </>
  );
}

function Pairing({ matches }: { matches: MatchSummary[] }): ReactNode {
  const teams = matches[0].players;
  const wins = teams.map(
    (team) => matches.filter(({ players, winner }) => winner !== null && players[winner] === team).length,
  );
  return (
    <>
      <h1>
        <bdi>{teams[0]}</bdi> {wins.join('–')} <bdi>{teams[1]}</bdi>
      </h1>
      <section className="card">
        <ol className="history">
          {matches.map((match, index) => (
            <li key={match.id} className="row">
              <Link to={`../m/${match.id}`}>Match {index + 1}</Link>
              <Result match={match} />
              <span className="hint">
                <bdi>{match.players[0]}</bdi> is player 0
              </span>
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
