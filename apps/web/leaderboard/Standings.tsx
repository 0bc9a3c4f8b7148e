import { memo, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Link } from 'react-router';
import type { LadderRow } from '#api/practice.ts';
import type { TournamentView } from '#api/tournaments.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { useOwnTeam } from '../contest/contest.ts';
import { locale, t } from '../language/language.ts';
import { formatFigure } from '../match/Result.tsx';
import { Badge } from '../parts/parts.tsx';
import { digitsToTellApart } from './digits.ts';
import { DisqualifiedBadge, DisqualifiedMark } from './labels.tsx';

/** More teams than this do not fit on a projector in one column. */
export const CROWD = 10;
/** The least width of a column: with the figures alone, and with their bars and whole headings. Each further figure needs more. */
const COLUMN_REM = { tight: 24, full: 34, extra: 3.5 };

const FIGURES = {
  wins: [t('Wins'), t('W')],
  draws: [t('Draws'), t('D')],
  losses: [t('Losses'), t('L')],
  place: [t('Mean place'), t('Place')],
  score: [t('Mean score'), t('Score')],
  pairingPoints: [t('Pairings won'), t('Pair.')],
  buchholz: [t('Buchholz'), t('Buch.')],
  rating: [t('Rating'), t('Rating')],
  points: [t('Points'), t('Pts')],
};
type Figure = keyof typeof FIGURES;
const COUNTS: Figure[] = ['wins', 'draws', 'losses'];
/** How many decimals each column of means has. */
type Digits = Record<'rating' | 'score' | 'place' | 'share', number>;

type Ranked = LadderRow | TournamentView['standings'][number];

/** A team's id, or a house strategy's. */
const idOf = (row: Ranked): string => ('id' in row ? row.id : String(row.teamId));

interface Props {
  rows: Ranked[];
  /** What a full bar stands for. Without it, each row's own matches. */
  matchesEach?: number;
  showsShare?: boolean;
  isFinal?: boolean;
  /** In a game for one, nobody wins or loses. */
  isSolo?: boolean;
  /** Each row has its page under this address. Without it, there are no links. */
  path?: string;
}

/** Shows the standings in as many columns as the teams need and the screen has room for. */
export function Standings({ rows, showsShare, path, ...rest }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [widthRem, setWidthRem] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setWidthRem(contentRect.width / rem);
    });
    if (frame.current !== null) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  const has = (name: keyof StandingsRow): boolean => rows.some((row) => row[name] !== undefined);
  const extraRem =
    COLUMN_REM.extra * (['rankRange', 'pairingPoints', 'buchholz', 'rating'] as const).filter(has).length;
  const room = Math.max(1, Math.floor(widthRem / (COLUMN_REM.tight + extraRem)));
  const height = Math.ceil(rows.length / Math.min(room, Math.ceil(rows.length / CROWD)));
  const starts = [...rows.keys()].filter((index) => index % height === 0);
  const isTight = starts.length > 1 || widthRem < COLUMN_REM.full + 2 * extraRem;
  const others = (Object.keys(FIGURES) as Figure[]).filter((name) => !COUNTS.includes(name) && has(name));
  // A phone has no room for the names if it has both the counts and the figures that rank.
  const isCrammed = widthRem > 0 && widthRem < COLUMN_REM.tight && others.some((name) => name !== 'points');
  const figures: Figure[] = rest.isSolo || isCrammed ? others : [...COUNTS, ...others];
  const digitsOf = (name: Figure, least: number): number =>
    digitsToTellApart(
      rows.flatMap((row) => row[name] ?? []),
      least,
    );
  const digits = {
    rating: digitsOf('rating', 1),
    score: digitsOf('score', 2),
    place: digitsOf('place', 2),
    share: digitsToTellApart(
      rows.map((row) => (100 * row.wins) / (row.wins + row.draws + row.losses || 1)),
      0,
    ),
  };
  const hasShare = showsShare && !figures.includes('score') && !figures.includes('rating');
  const layout = { ...rest, isTight, figures, digits, hasShare };
  return (
    <div className={isTight ? 'ranking tight' : 'ranking'} ref={frame}>
      {starts.map((start) => (
        <Column key={start} rows={rows.slice(start, start + height)} layout={layout} path={path} />
      ))}
    </div>
  );
}

/** What all the rows have in common. */
interface Layout extends Pick<Props, 'matchesEach' | 'isFinal' | 'isSolo'> {
  figures: Figure[];
  digits: Digits;
  isTight: boolean;
  hasShare?: boolean;
}

function Column({ rows, layout, path }: Pick<Props, 'rows' | 'path'> & { layout: Layout }): ReactNode {
  const { figures, isFinal, isTight, hasShare } = layout;
  const own = useOwnTeam();
  const hasRanges = rows.some(({ rankRange }) => rankRange !== undefined);
  const headings = [
    ...figures.map((name) =>
      name === 'points' && !isFinal ? [t('Points so far'), t('Pts')] : FIGURES[name],
    ),
    ...(hasShare ? [[t('Share won'), '%']] : []),
  ];
  return (
    <table className="standings" aria-label={t('Standings')}>
      <thead>
        <tr>
          <th scope="col">{t('Rank')}</th>
          {hasRanges && (
            <th scope="col" className="number" title={t('Range of ranks')}>
              {t('Range')}
            </th>
          )}
          <th scope="col">{t('Team')}</th>
          <td className="bar" />
          {headings.map(([figure, short]) => (
            <th key={figure} scope="col" className="number" title={figure}>
              {isTight ? short : figure}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row
            key={idOf(row)}
            link={path && `${path}/${idOf(row)}`}
            isOwn={idOf(row) === String(own?.id)}
            {...{ row, layout, hasRanges }}
          />
        ))}
      </tbody>
    </table>
  );
}

interface RowProps {
  row: Ranked;
  layout: Layout;
  link?: string;
  isOwn: boolean;
  hasRanges: boolean;
}

/** A result changes a few rows among hundreds, and only those are drawn again. */
const Row = memo(DrawnRow, (before, after) => JSON.stringify(before) === JSON.stringify(after));

function DrawnRow({ row, layout, link, isOwn, hasRanges }: RowProps): ReactNode {
  const { figures, digits, matchesEach, isFinal, isSolo, isTight, hasShare } = layout;
  const { rank, team, reference, disqualified, wins, draws, losses } = row;
  const played = wins + draws + losses;
  const percent = (count: number): number => (100 * count) / (matchesEach ?? (played || 1));
  return (
    <tr className={isOwn ? 'own' : undefined}>
      <td>
        <span className="rank" data-rank={played > 0 ? rank : undefined}>
          {disqualified ? <DisqualifiedMark /> : (played > 0 || isFinal) && rank !== null ? rank : '–'}
        </span>
      </td>
      {hasRanges && <td className="number">{[...new Set(row.rankRange)].join('–')}</td>}
      <th scope="row" title={team}>
        <bdi>{link ? <Link to={link}>{team}</Link> : team}</bdi>
        {'house' in row && row.house && <Badge tone="plain">{t('House')}</Badge>}
        {reference && <Badge tone="plain">{t('Reference')}</Badge>}
        {disqualified && !isTight && <DisqualifiedBadge />}
      </th>
      <td className="bar">
        <div hidden={isSolo}>
          <span className="won" style={{ width: `${percent(wins)}%` }} />
          <span className="drawn" style={{ width: `${percent(draws)}%` }} />
          <span className="lost" style={{ width: `${percent(losses)}%` }} />
        </div>
      </td>
      {figures.map((name) => (
        <td
          key={name}
          className={
            name === 'points'
              ? 'number points'
              : name === 'draws' || name === 'losses' || name === 'buchholz'
                ? 'number'
                : 'number strong'
          }
        >
          {cellOf(row, name, digits)}
          {name === 'rating' && row.high !== undefined && !isTight && (
            <small> ±{Math.round(row.high - Number(row.rating))}</small>
          )}
        </td>
      ))}
      {hasShare && (
        <td className="number points">
          {played > 0 && `${percent(wins).toLocaleString(locale, { maximumFractionDigits: digits.share })}%`}
        </td>
      )}
    </tr>
  );
}

function cellOf(row: StandingsRow, name: Figure, digits: Digits): string {
  const figure = row[name];
  if (figure === undefined) return '';
  if (name === 'rating') {
    const { rating } = digits;
    return figure.toLocaleString(locale, {
      minimumFractionDigits: rating,
      maximumFractionDigits: rating,
      useGrouping: false,
    });
  }
  return name === 'score' || name === 'place'
    ? figure.toLocaleString(locale, { maximumFractionDigits: digits[name] })
    : formatFigure(figure);
}
