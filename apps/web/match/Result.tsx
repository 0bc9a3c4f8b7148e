import { type CSSProperties, Fragment, type ReactNode } from 'react';
import { nameOfFault } from '#core/match/faults.ts';
import { isFault, type MatchRecord, type Result as MatchResult, UNFINISHED } from '#core/match/record.ts';
import { locale, rich, t, translateText } from '../language/language.ts';
import { Badge } from '../parts/parts.tsx';

export type MatchOutcome = Pick<MatchRecord, 'players' | 'reason'> & MatchResult & { detail?: string };

export const formatFigure: (figure: number) => string = new Intl.NumberFormat(locale, {
  maximumFractionDigits: 2,
}).format;

export const inColorOf = (seat: number): CSSProperties => ({ color: `var(--seat-${seat})` });

/** Says who won a match, and how. */
export function Result({ match }: { match: MatchOutcome }): ReactNode {
  const { players, winner, reason, detail = '', ranks, scores } = match;
  if (reason === UNFINISHED) return <Badge tone="plain">{t('Not finished')}</Badge>;
  const isAlone = players.length === 1;
  const hasResult = !isAlone && (players.length === 2 || ranks !== undefined);
  const seats = [...players.keys()];
  return (
    <>
      {hasResult && (
        <strong>
          {winner === null ? t('Draw') : rich('Win for {name}', { name: <bdi>{players[winner]}</bdi> })}
        </strong>
      )}
      {ranks && players.length > 2 && (
        <span>
          {t('Places')} <BySeat parts={seats.map((seat) => ranks[seat])} />
        </span>
      )}
      {scores && (
        <span>
          {t('Score')} <BySeat parts={scores.map(formatFigure)} />
        </span>
      )}
      <Badge tone={isFault(reason) ? 'bad' : 'plain'}>{translateText(nameOfFault({ reason, detail }))}</Badge>
    </>
  );
}

/** One thing for each seat, in that seat's colour. */
export function BySeat({
  parts,
  between = ' : ',
}: {
  parts: readonly ReactNode[];
  between?: string;
}): ReactNode {
  return [...parts.keys()].map((seat) => (
    <Fragment key={seat}>
      {seat > 0 && between}
      <bdi className="seated" style={inColorOf(seat)}>
        {parts[seat]}
      </bdi>
    </Fragment>
  ));
}

export function Versus({ players }: Pick<MatchRecord, 'players'>): ReactNode {
  if (players.length !== 2) return <BySeat parts={players} between=" · " />;
  return rich('{first} against {second}', {
    first: <bdi style={inColorOf(0)}>{players[0]}</bdi>,
    second: <bdi style={inColorOf(1)}>{players[1]}</bdi>,
  });
}
