import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { FriendlySummary, MatchSummary } from '#core/api.ts';
import { request } from '../api.ts';
import { listFriendly } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { useContest } from '../shell/ContestLayout.tsx';
import { Loaded } from '../shell/parts.tsx';
import { type ListedMatch, MatchList } from './MatchList.tsx';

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

/** A pairing's matches, or with one team in the address all of that team's. */
export function PairingPage(): ReactNode {
  const { slug } = useContest();
  const { id, a, b } = useParams();
  const path = `/tournaments/${Number(id)}/matches?team=${Number(a)}${b === undefined ? '' : `&team=${Number(b)}`}`;
  const query = useQuery({
    queryKey: [path],
    queryFn: async () =>
      (await allMatches(path)).map((match) => ({ ...match, link: `/c/${slug}/m/${match.id}` })),
  });
  return <Pairing query={query} back={<Link to={`../t/${id}`}>{t('Leaderboard')}</Link>} />;
}

export function LadderPairingPage(): ReactNode {
  const { slug } = useContest();
  const { a = '', b = '' } = useParams();
  const path = `/contests/${slug}/ladder/matches?${new URLSearchParams({ a, b })}`;
  const query = useQuery({
    queryKey: [path],
    queryFn: async () =>
      (await request<{ matches: FriendlySummary[] }>('GET', path)).matches.map((each) =>
        listFriendly(slug, each),
      ),
  });
  return <Pairing query={query} back={<Link to="../ladder">{t('Practice ladder')}</Link>} />;
}

function Pairing({ query, back }: { query: UseQueryResult<ListedMatch[]>; back: ReactNode }): ReactNode {
  return (
    <div className="slim">
      <p className="eyebrow">{back}</p>
      <Loaded query={query}>
        {(matches) => {
          if (matches.length === 0) return <h1 className="empty">{t('These teams have not met yet')}</h1>;
          const teams = matches[0].players.filter((team) =>
            matches.every(({ players }) => players.includes(team)),
          );
          if (teams.length === 1) return <Season team={teams[0]} matches={matches} />;
          const wins = teams.map(
            (team) =>
              matches.filter(({ players, winner }) => winner !== null && players[winner] === team).length,
          );
          return (
            <>
              <h1>
                <bdi>{teams[0]}</bdi> <span className="score">{wins.join('–')}</span> <bdi>{teams[1]}</bdi>
              </h1>
              <section className="card">
                <MatchList matches={matches} />
              </section>
            </>
          );
        }}
      </Loaded>
    </div>
  );
}

/** Losses first, since those are what a team has come to see. */
function Season({ team, matches }: { team: string; matches: ListedMatch[] }): ReactNode {
  const outcomeOf = ({ players, winner }: ListedMatch): string =>
    winner === null ? t('Draws') : players[winner] === team ? t('Wins') : t('Losses');
  const groups = Map.groupBy(matches, outcomeOf);
  return (
    <>
      <h1>
        <bdi>{team}</bdi>
      </h1>
      {[t('Losses'), t('Draws'), t('Wins')]
        .filter((outcome) => groups.has(outcome))
        .map((outcome) => (
          <section key={outcome} className="card">
            <h2>{outcome}</h2>
            <MatchList matches={groups.get(outcome) ?? []} />
          </section>
        ))}
    </>
  );
}
