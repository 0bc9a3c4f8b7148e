import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PairingView, TournamentView } from '#api/tournaments.ts';
import { t } from '../language/language.ts';
import { formatFigure } from '../match/Result.tsx';
import { Card, Scroll } from '../parts/parts.tsx';
import { DisqualifiedMark, disqualifiedIn } from './labels.tsx';

const NOTES: Record<NonNullable<PairingView['note']>, string> = {
  bye: t('Bye'),
  extended: t('After extra matches'),
  seed: t('Level, so the higher seed'),
  level: t('Level, so a half each'),
  rejudged: t('A rejudge reversed this. Later rounds stand as played'),
};

export function nameOfRound(pairings: number): string {
  if (pairings === 1) return t('Final');
  if (pairings === 2) return t('Semi-finals');
  return pairings === 4 ? t('Quarter-finals') : t('Round of {teams}', { teams: 2 * pairings });
}

interface Props {
  standings: TournamentView['standings'];
  /** The tournament's address, under which each pairing has its page. Without it, there are no links. */
  path?: string;
}

export function Bracket({ bracket, ...props }: Props & { bracket: PairingView[][] }): ReactNode {
  return (
    <section className="card">
      <Scroll label={t('Bracket')}>
        <div className="bracket">
          {bracket.map((pairings) => (
            <div key={pairings.length}>
              <h2>{nameOfRound(pairings.length)}</h2>
              <Pairings className="branches" pairings={pairings} {...props} />
            </div>
          ))}
        </div>
      </Scroll>
      {disqualifiedIn(props.standings).length > 0 && (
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
export function Round({ title, ...props }: Props & { title: string; pairings: PairingView[] }): ReactNode {
  return (
    <Card title={title}>
      <Pairings className="round" {...props} />
    </Card>
  );
}

function Pairings({
  pairings,
  standings,
  path,
  className,
}: Props & { pairings: PairingView[]; className: string }): ReactNode {
  const disqualified = disqualifiedIn(standings);
  return (
    <ol className={className}>
      {[...pairings.entries()].map(([place, pairing]) => (
        <li key={place}>
          <Pairing {...pairing} disqualified={disqualified} path={path} />
        </li>
      ))}
    </ol>
  );
}

function Pairing({
  sides,
  through,
  note,
  disqualified,
  path,
}: PairingView & { disqualified: number[]; path?: string }): ReactNode {
  const lines = [...(note === 'bye' ? sides.slice(0, 1) : sides).entries()].map(([index, side]) => {
    const Name = index === through ? 'strong' : 'span';
    return (
      <span key={index} className={through === null || index === through ? 'side' : 'side out'}>
        <small>{side?.seed}</small>
        <Name title={side?.team}>
          {side && disqualified.includes(side.teamId) && <DisqualifiedMark />} <bdi>{side?.team ?? '…'}</bdi>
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
  const teams = sides.flatMap((side) => (typeof side?.score === 'number' ? side.teamId : []));
  return path && teams.length === 2 ? (
    <Link className="tie" to={[path, ...teams].join('/')}>
      {content}
    </Link>
  ) : (
    <div className="tie">{content}</div>
  );
}
