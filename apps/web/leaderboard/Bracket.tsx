import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PairingView } from '#api/tournaments.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { t } from '../language/language.ts';
import { formatFigure } from '../match/Result.tsx';
import { Scroll } from '../shell/parts.tsx';
import { DisqualifiedMark, disqualifiedIn } from './labels.tsx';

const NOTES: Record<NonNullable<PairingView['note']>, string> = {
  bye: t('Bye'),
  extended: t('After extra matches'),
  seed: t('Level, so the higher seed'),
  level: t('Level, so a half each'),
  rejudged: t('A rejudge reversed this. Later rounds stand as played'),
};

export function nameOfRound(ties: number): string {
  if (ties === 1) return t('Final');
  if (ties === 2) return t('Semi-finals');
  return ties === 4 ? t('Quarter-finals') : t('Round of {teams}', { teams: 2 * ties });
}

interface Props {
  bracket: PairingView[][];
  standings: readonly StandingsRow[];
  linkTo?(teams: string[]): string;
}

export function Bracket({ bracket, standings, linkTo }: Props): ReactNode {
  const disqualified = disqualifiedIn(standings);
  return (
    <section className="card">
      <Scroll label={t('Bracket')}>
        <div className="bracket">
          {bracket.map((ties) => (
            <div key={ties.length}>
              <h2>{nameOfRound(ties.length)}</h2>
              <ol>
                {[...ties.entries()].map(([place, tie]) => (
                  <li key={place}>
                    <Tie tie={tie} disqualified={disqualified} linkTo={linkTo} />
                  </li>
                ))}
              </ol>
            </div>
          ))}
        </div>
      </Scroll>
      {disqualified.length > 0 && (
        <p className="hint">
          {t(
            'DQ: disqualified. The pairings stand as they were played, and the other teams move up in the standings.',
          )}
        </p>
      )}
    </section>
  );
}

/** One round's pairings side by side, with no lines to the next round. */
export function Round({
  title,
  ties,
  standings,
  linkTo,
}: Omit<Props, 'bracket'> & { title: string; ties: PairingView[] }): ReactNode {
  const disqualified = disqualifiedIn(standings);
  return (
    <section className="card">
      <h2>{title}</h2>
      <ol className="round">
        {[...ties.entries()].map(([place, tie]) => (
          <li key={place}>
            <Tie tie={tie} disqualified={disqualified} linkTo={linkTo} />
          </li>
        ))}
      </ol>
    </section>
  );
}

function Tie({
  tie: { sides, through, note },
  disqualified,
  linkTo,
}: Pick<Props, 'linkTo'> & { tie: PairingView; disqualified: string[] }): ReactNode {
  const lines = [...(note === 'bye' ? sides.slice(0, 1) : sides).entries()].map(([index, side]) => {
    const Name = index === through ? 'strong' : 'span';
    return (
      <span key={index} className={through === null || index === through ? 'side' : 'side out'}>
        <small>{side?.seed}</small>
        <Name title={side?.team}>
          {side && disqualified.includes(side.team) && <DisqualifiedMark />} <bdi>{side?.team ?? '…'}</bdi>
        </Name>
        <span>{typeof side?.score === 'number' && formatFigure(side.score)}</span>
      </span>
    );
  });
  const content = (
    <>
      {lines}
      {note !== null && <small>{NOTES[note]}</small>}
    </>
  );
  const teams = sides.flatMap((side) => (typeof side?.score === 'number' ? side.team : []));
  return linkTo && teams.length === 2 ? (
    <Link className="tie" to={linkTo(teams)}>
      {content}
    </Link>
  ) : (
    <div className="tie">{content}</div>
  );
}
