import type { ReactNode } from 'react';
import type { Area, Picture, Shape } from '#core/game/game.ts';
import { translateText } from '../language/language.ts';

export interface Mark extends Area {
  readonly tone: 'last' | 'refused' | 'chosen';
}

interface Props {
  picture: Picture;
  /** Describes the position for someone who cannot see it. */
  description: string;
  marks?: Mark[];
  /** Shows it from the other side. Text stays upright. */
  isTurned?: boolean;
  /** These are drawn on top of the board, in the picture's units. */
  children?: ReactNode;
}

export function marksOf(areas: Area[], tone: Mark['tone']): Mark[] {
  return areas.map((area) => ({ ...area, tone }));
}

/** Draws what it is handed, and knows no game. */
export function Board({
  picture: { width, height, shapes },
  description,
  marks = [],
  isTurned = false,
  children,
}: Props): ReactNode {
  return (
    <svg className="board" viewBox={`0 0 ${width} ${height}`} role="img" aria-label={description}>
      <g transform={isTurned ? `rotate(180 ${width / 2} ${height / 2})` : undefined}>
        {shapes.map((shape) => (
          <g
            key={shape.id ?? JSON.stringify(shape)}
            className={`paint-${shape.paint}`}
            style={{ fill: `var(--${shape.paint})`, transform: `translate(${shape.x}px, ${shape.y}px)` }}
          >
            <Figure shape={shape} isTurned={isTurned} />
          </g>
        ))}
        {marks.map(({ tone, ...area }) => (
          <rect key={tone + JSON.stringify(area)} className={`mark ${tone}`} rx={0.06} {...area} />
        ))}
        {children}
      </g>
    </svg>
  );
}

function Figure({ shape, isTurned }: { shape: Shape; isTurned: boolean }): ReactNode {
  const { kind, width, height, text } = shape;
  if (kind === 'box') return <rect width={width} height={height} rx={0.06} />;
  if (kind === 'disc') return <ellipse cx={width / 2} cy={height / 2} rx={width / 2} ry={height / 2} />;
  // Text is set large and then scaled down, since browsers space tiny letters badly.
  return (
    <text transform={`translate(${width / 2} ${height / 2}) scale(${((isTurned ? -1 : 1) * height) / 100})`}>
      {text !== undefined && /\p{L}{3}/u.test(text) ? translateText(text) : text}
    </text>
  );
}
