import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import type { MatchSummary } from '#api/matches.ts';
import type { CrossTableView } from '#api/tournaments.ts';
import { UNFINISHED } from '#core/match/record.ts';
import { ranksOf } from '#core/ranking/cross-table.ts';
import { t } from '../language/language.ts';
import { Card } from '../parts/parts.tsx';
import { type ListedMatch, MatchList } from './MatchList.tsx';

export interface TeamMatches {
  /** The teams of the address, in its order. */
  readonly names: (string | undefined)[];
  /** The matches, each with how it went for the first of those teams. */
  readonly matches: (ListedMatch & { outcome: Outcome })[];
}

type Outcome = 'won' | 'drawn' | 'lost';

/** The address names a pairing's two teams, or one team. */
export function useTeamIds(): string[] {
  const { a = '', b } = useParams();
  return b === undefined ? [a] : [a, b];
}

type Played = Omit<MatchSummary, 'round'>;

/** Of a tournament's matches, those in which all these teams play. */
export function matchesOfTeams(
  ids: readonly number[],
  { teams, teamIds }: CrossTableView,
  matches: readonly Played[],
  linkTo: (matchId: number) => string,
): TeamMatches {
  return {
    names: ids.map((id) => teams[teamIds.indexOf(id)]),
    matches: matches
      .filter((match) => ids.every((id) => match.teamIds.includes(id)))
      .sort((a, b) => a.id - b.id)
      .map((match) => ({ ...match, link: linkTo(match.id), outcome: outcomeFor(match, ids) })),
  };
}

/** How it went for the first team: against the second, or else against the best of the others. */
function outcomeFor(match: Played, [own, rival]: readonly number[]): Outcome {
  const rankOf = (isWanted: (teamId: number) => boolean): number =>
    Math.min(...ranksOf(match).filter((_, seat) => isWanted(match.teamIds[seat])));
  const lead = rankOf((id) => id !== own && id === (rival ?? id)) - rankOf((id) => id === own);
  return lead > 0 ? 'won' : lead < 0 ? 'lost' : 'drawn';
}

/** A pairing's matches, or all of one team's. */
export function Matches({ names, matches }: TeamMatches): ReactNode {
  if (names.includes(undefined)) return <h1 className="empty">{t('There is no such team here')}</h1>;
  const groups = Map.groupBy(matches, ({ reason, outcome }) =>
    reason === UNFINISHED ? 'unfinished' : outcome,
  );
  const isAlone = matches.some(({ players }) => players.length === 1);
  const [won, drawn, lost] = (['won', 'drawn', 'lost'] as const).map(
    (outcome) => groups.get(outcome)?.length ?? 0,
  );
  // A team's losses come first, since those are what it has come to see.
  const sections =
    names.length === 2 || isAlone
      ? [[t('Matches'), matches] as const]
      : ([
          [t('Losses'), groups.get('lost')],
          [t('Draws'), groups.get('drawn')],
          [t('Wins'), groups.get('won')],
          [t('Not finished'), groups.get('unfinished')],
        ] as const);
  return (
    <>
      <h1>
        <bdi>{names[0]}</bdi>
        {names.length === 2 && (
          <>
            {' '}
            <span className="score">{`${won}–${lost}`}</span> <bdi>{names[1]}</bdi>
          </>
        )}
      </h1>
      <p className="hint">
        {matches.length === 0
          ? t('No match has been played yet.')
          : !isAlone && t('{won} won, {drawn} drawn, {lost} lost.', { won, drawn, lost })}
      </p>
      {sections.map(
        ([title, listed = []]) =>
          listed.length > 0 && (
            <Card key={title} title={title}>
              <MatchList matches={listed} />
            </Card>
          ),
      )}
    </>
  );
}
