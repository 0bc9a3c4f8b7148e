import type { ReactNode } from 'react';
import { UNFINISHED } from '#core/match/record.ts';
import { ranksOf } from '#core/ranking/cross-table.ts';
import { t } from '../language/language.ts';
import { type ListedMatch, MatchList } from './MatchList.tsx';
import type { MatchOutcome } from './Result.tsx';

export interface TeamMatches {
  /** The teams of the address, in its order. */
  readonly names: (string | undefined)[];
  /** The matches, each with how it went for the first of those teams. */
  readonly matches: (ListedMatch & { outcome: Outcome })[];
}

type Outcome = 'won' | 'drawn' | 'lost';

/** How a tournament's match went for the first team: against the second, or else against the best of the others. */
export function outcomeFor(match: MatchOutcome, [own, rival]: TeamMatches['names']): Outcome {
  const ranks = ranksOf(match);
  const rankOf = (isWanted: (name: string) => boolean): number =>
    Math.min(...ranks.filter((_, seat) => isWanted(match.players[seat])));
  const lead = rankOf((name) => name !== own && name === (rival ?? name)) - rankOf((name) => name === own);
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
            <section key={title} className="card">
              <h2>{title}</h2>
              <MatchList matches={listed} />
            </section>
          ),
      )}
    </>
  );
}
