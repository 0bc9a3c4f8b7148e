import { type PointerEvent, type ReactNode, useMemo } from 'react';
import { t, translateText } from '../language/language.ts';
import type { Showing } from '../match/Replayed.tsx';
import { BySeat, formatFigure, inColorOf } from '../match/Result.tsx';
import type { Cursor } from './Controls.tsx';
import { turningPoint } from './turning-point.ts';

type Props = Cursor & { showing: Showing };

/** A chart has room for at least this many turns, so that a short match has no giant bars. */
const FEWEST_TURNS = 20;

/** A long match has one bar, or one point of a line, for several turns. */
const MOST_MARKS = 400;

export function TimeChart({ showing: { record, turns }, ...cursor }: Props): ReactNode {
  const { cpuMs } = record;
  const stride = Math.ceil(turns.length / MOST_MARKS);
  // Each bar is the slowest decision of its turns.
  const bars = useMemo(() => {
    const plays = turns.flatMap((together, turn) =>
      together.flatMap(({ seat, decision }) =>
        decision < 0 ? [] : { turn: turn - (turn % stride) + 1, seat, ms: cpuMs[decision] },
      ),
    );
    return [...Map.groupBy(plays, ({ turn }) => turn).values()].map((same) =>
      same.reduce((a, b) => (b.ms > a.ms ? b : a)),
    );
  }, [turns, cpuMs, stride]);
  const slowest = Math.max(0, ...bars.map(({ ms }) => ms));
  const limits = [...new Set(record.budgets ?? [record.settings.moveMs])];
  const top = 1.08 * Math.max(...limits, slowest);
  const note = t('slowest {slowest} ms, out of {budget} ms allowed', {
    slowest: Math.ceil(slowest),
    budget: limits.join(' / '),
  });
  return (
    <Chart title={t('Decision times')} note={note} top={top} {...cursor}>
      {bars.map(({ turn, seat, ms }) => (
        <rect
          key={turn}
          style={inColorOf(seat)}
          x={turn - 0.4}
          width={0.8 * stride}
          height={Math.max(ms, top / 40)}
        />
      ))}
      <path
        className="limit"
        d={limits.map((ms) => `M -0.5 ${ms} H ${cursor.last + FEWEST_TURNS}`).join(' ')}
      />
    </Chart>
  );
}

export function GaugeChart({ showing: { record, steps, artist }, ...cursor }: Props): ReactNode {
  const { gauge } = artist;
  const readings = useMemo(
    () =>
      steps.map(({ position }) =>
        record.players.map((_, seat) => gauge?.read(position, record.settings.rules, seat) ?? null),
      ),
    [gauge, steps, record],
  );
  if (gauge === undefined) return null;
  const turned = record.players.length === 2 ? turningPoint(readings) : null;
  const now = readings[Math.min(cursor.turn, readings.length - 1)];
  const note = (
    <>
      {turned !== null && `${t('the lead last changed on turn {turn}', { turn: turned })} · `}
      <BySeat parts={now.map((reading) => (reading === null ? '–' : formatFigure(reading)))} />
    </>
  );
  const stride = Math.ceil(readings.length / MOST_MARKS);
  const drawn = [...readings.keys()].filter((turn) => turn % stride === 0 || turn === readings.length - 1);
  const figures = drawn.flatMap((turn) => readings[turn].map(Number));
  // A score may be below zero.
  const floor = 1.08 * Math.min(0, ...figures);
  const top = 1.08 * Math.max(1, ...figures) - floor;
  return (
    <Chart title={translateText(gauge.label)} note={note} top={top} {...cursor}>
      {turned !== null && <path className="limit" d={`M ${turned} 0 V ${top}`} />}
      {[...now.keys()].map((seat) => (
        <polyline
          key={seat}
          style={inColorOf(seat)}
          points={drawn
            .flatMap((turn) =>
              readings[turn][seat] === null ? [] : [turn, Number(readings[turn][seat]) - floor],
            )
            .join(' ')}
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
      <figcaption className="row">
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
          <rect className="now" x={turn - 0.5} width={Math.max(1, turns / MOST_MARKS)} height={top} />
          {children}
        </g>
      </svg>
    </figure>
  );
}
