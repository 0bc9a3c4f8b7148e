// A pairing's matches, or with one team in the address all of that team's.
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { MatchSummary, Side } from '#api/matches.ts';
import type { Answer } from '#api/routes.ts';
import type { TournamentView } from '#api/tournaments.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { request } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { WithTournament } from '../contest/InContest.tsx';
import { titleOf } from '../contest/stages.ts';
import { listFriendly, outcomeOfSide } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { StatusBadge } from '../leaderboard/labels.tsx';
import { Matches, matchesOfTeams, type TeamMatches, useTeamIds } from '../match/Matches.tsx';
import { Loaded } from '../parts/parts.tsx';

const POLL_MS = 3000;

export function PairingPage(): ReactNode {
  return <WithTournament>{(tournament) => <TournamentPairing tournament={tournament} />}</WithTournament>;
}

function TournamentPairing({ tournament }: { tournament: TournamentView }): ReactNode {
  const { id, status, contest, sealed, standings } = tournament;
  const ids = useTeamIds().map(Number);
  const query = useQuery({
    queryKey: [`pairing ${id} ${ids}`, sealed, standings],
    // The standings change with every result and every rejudge, and the list is then read again.
    placeholderData: (before, last) => (last?.queryKey[0] === `pairing ${id} ${ids}` ? before : undefined),
    gcTime: ACTIVE_STATUSES.includes(status) ? 0 : undefined,
    async queryFn(): Promise<TeamMatches> {
      const table = await request('GET /tournaments/:id/cross-table', { id });
      return matchesOfTeams(ids, table, await allMatches(id, ids), (match) => `/c/${contest}/m/${match}`);
    },
  });
  return (
    <div className="slim">
      <p className="eyebrow row">
        <Link to={`../t/${id}`}>{titleOf(tournament)}</Link> <StatusBadge tournament={tournament} />
      </p>
      <Loaded query={query}>{(played) => <Matches {...played} />}</Loaded>
    </div>
  );
}

async function allMatches(id: number, team: number[]): Promise<MatchSummary[]> {
  const matches: MatchSummary[] = [];
  for (let cursor: string | null = ''; cursor !== null; ) {
    const page: Answer<'GET /tournaments/:id/matches'> = await request('GET /tournaments/:id/matches', {
      id,
      query: { team, cursor },
    });
    matches.push(...page.matches);
    cursor = page.nextCursor;
  }
  return matches;
}

export function LadderPairingPage(): ReactNode {
  const { slug } = useContest();
  const ids = useTeamIds();
  const query = useQuery({
    queryKey: ['ladder pairing', slug, ids],
    refetchInterval: POLL_MS,
    async queryFn(): Promise<TeamMatches> {
      const { standings } = await request('GET /contests/:slug/ladder', { slug });
      const rows = ids.map((id) => standings.find((row) => row.id === id));
      const { matches } = await request('GET /contests/:slug/ladder/matches', {
        slug,
        query: { a: ids[0], b: ids[1] },
      });
      // A team may have a house strategy's name.
      const isFirst = ({ name, kind }: Side): boolean =>
        name === rows[0]?.team && (kind === 'house') === rows[0].house;
      return {
        names: rows.map((row) => row?.team),
        matches: matches.map((match) => ({
          ...listFriendly(slug, match),
          outcome: outcomeOfSide(match, isFirst),
        })),
      };
    },
  });
  return (
    <div className="slim">
      <p className="eyebrow">
        <Link to="../ladder">{t('Practice ladder')}</Link>
      </p>
      <Loaded query={query}>{(played) => <Matches {...played} />}</Loaded>
    </div>
  );
}
