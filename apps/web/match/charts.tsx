import { type PointerEvent, type ReactNode, useMemo } from 'react';
import { SEATS } from '#core/match/record.ts';
import { t, told } from '../language/language.ts';
import type { Cursor } from './Controls.tsx';
import type { Showing } from './Replayed.tsx';
import { turningPoint } from './turning-point.ts';

type Props = Cursor & { showing: Showing };

/** A chart has room for at least this many turns, so that a short match has no giant bars. */
const FEWEST_TURNS = 20;

export function TimeChart({ showing: { record }, ...cursor }: Props): ReactNode {
  const { cpuMs, seats, opening = 0, settings } = record;
  const slowest = Math.max(0, ...cpuMs);
  const top = 1.08 * Math.max(settings.moveMs, slowest);
  const bars = cpuMs.map((ms, index) => ({
    turn: opening + index + 1,
    seat: seats[index],
    height: Math.max(ms, top / 40),
  }));
  const note = t('slowest {slowest} ms, out of {budget} ms allowed', {
    slowest: Math.ceil(slowest),
    budget: settings.moveMs,
  });
  return (
    <Chart title={t('Decision times')} note={note} top={top} {...cursor}>
      {bars.map(({ turn, seat, height }) => (
        <rect key={turn} className={`seat-${seat}`} x={turn - 0.4} width={0.8} height={height} />
      ))}
      <path className="limit" d={`M -0.5 ${settings.moveMs} H ${cursor.last + FEWEST_TURNS}`} />
    </Chart>
  );
}

export function GaugeChart({ showing: { record, steps, artist }, ...cursor }: Props): ReactNode {
  const { gauge } = artist;
  const readings = useMemo(
    () =>
      steps.map(({ position }) =>
        SEATS.map((seat) => gauge?.read(position, record.settings.rules, seat) ?? null),
      ),
    [gauge, steps, record],
  );
  if (gauge === undefined) return null;
  const turned = turningPoint(readings);
  const now = readings[Math.min(cursor.turn, readings.length - 1)];
  const note = (
    <>
      {turned !== null && `${t('the lead last changed on turn {turn}', { turn: turned })} · `}
      <b className="seat-0">{now[0] ?? '–'}</b> : <b className="seat-1">{now[1] ?? '–'}</b>
    </>
  );
  const top = 1.08 * Math.max(1, ...readings.flat().map(Number));
  return (
    <Chart title={told(gauge.label)} note={note} top={top} {...cursor}>
      {turned !== null && <path className="limit" d={`M ${turned} 0 V ${top}`} />}
      {SEATS.map((seat) => (
        <polyline
          key={seat}
          className={`seat-${seat}`}
          points={readings.flatMap((pair, turn) => (pair[seat] === null ? [] : [turn, pair[seat]])).join(' ')}
        />
      ))}
    </Chart>
  );
}

interface ChartProps extends Cursor {
  title: string;
  note: ReactNode;
  top: number;
  /** Their x is counted in turns, and their y in the chart's own unit. */
  children: ReactNode;
}

/** Pointing at the chart moves through the match. Keyboard users have the slider for that. */
function Chart({ title, note, top, turn, last, onTurn, children }: ChartProps): ReactNode {
  const turns = Math.max(FEWEST_TURNS, last + 1);
  const seek = ({ buttons, clientX, currentTarget }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    if (buttons === 1) onTurn(Math.max(0, Math.min(last, Math.floor(((clientX - left) / width) * turns))));
  };
  return (
    <figure className="chart">
      <figcaption>
        <strong>{title}</strong> <span className="hint">{note}</span>
      </figcaption>
      <svg
        viewBox={`-0.5 ${-top} ${turns} ${top}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={title}
        onPointerDown={seek}
        onPointerMove={seek}
      >
        <g transform="scale(1 -1)">
          <rect className="now" x={turn - 0.5} width={1} height={top} />
          {children}
        </g>
      </svg>
    </figure>
  );
}
