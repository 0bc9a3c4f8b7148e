import type { ReactNode } from 'react';
import type { Seat } from '#core/game/game.ts';
import { UNFINISHED } from '#core/match/record.ts';
import { t } from '../language/language.ts';
import { type ListedMatch, MatchList } from './MatchList.tsx';

export interface Played {
  /** The teams of the address, in its order. */
  readonly names: (string | undefined)[];
  /** The matches, each with the seat that the first of those teams had. */
  readonly matches: (ListedMatch & { seat: Seat })[];
}

/** A pairing's matches, or all of one team's. */
export function Matches({ names, matches }: Played): ReactNode {
  if (names.includes(undefined)) return <h1 className="empty">{t('There is no such team here')}</h1>;
  const groups = Map.groupBy(matches, ({ winner, reason, seat }) =>
    reason === UNFINISHED ? 'unfinished' : winner === null ? 'drawn' : winner === seat ? 'won' : 'lost',
  );
  const [won, drawn, lost] = (['won', 'drawn', 'lost'] as const).map(
    (outcome) => groups.get(outcome)?.length ?? 0,
  );
  // A team's losses come first, since those are what it has come to see.
  const sections =
    names.length === 2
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
          : t('{won} won, {drawn} drawn, {lost} lost.', { won, drawn, lost })}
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
