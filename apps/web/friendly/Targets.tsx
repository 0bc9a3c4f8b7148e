// A move is played by touching its areas in order: a cell, a groove, or a piece and then where it goes.
import { type ReactNode, useRef, useState } from 'react';
import type { Area } from '#core/game/game.ts';

export interface Option {
  readonly move: string;
  readonly areas: Area[];
}

interface Touches {
  readonly touched: Area[];
  /** What may be touched now. */
  readonly next: Area[];
  /** Those of the areas that continue the move that has been begun. */
  readonly onward: Area[];
  /** The moves that end here: one to confirm, or several that the board cannot tell apart, such as promotions. */
  readonly ready: string[];
  /** `confirms` leaves a whole move to be confirmed, since a finger often misses. */
  touch(area: Area, confirms: boolean): void;
  cancel(): void;
}

/** A finger cannot hit a groove that is thinner than this. */
const THINNEST = 0.4;

const keyOf = ({ x, y, width, height }: Area): string => `${x} ${y} ${width} ${height}`;

export function useTouches(options: Option[], turn: number, play: (move: string) => void): Touches {
  const [chosen, choose] = useState({ turn, areas: [] as Area[] });
  const touched = chosen.turn === turn ? chosen.areas : [];
  const after = (start: Area[]): Option[] =>
    options.filter(({ areas }) =>
      start.every((area, index) => index < areas.length && keyOf(area) === keyOf(areas[index])),
    );
  const open = after(touched);
  // Any move can still be begun, so that the player can change their mind.
  const firsts = options.flatMap(({ areas }) => areas.slice(0, 1));
  const onward = open.flatMap(({ areas }) => areas.slice(touched.length, touched.length + 1));
  return {
    touched,
    onward,
    next: [...new Map([...firsts, ...onward].map((area) => [keyOf(area), area])).values()],
    ready: open
      .filter(({ areas }) => touched.length > 0 && areas.length === touched.length)
      .map(({ move }) => move),
    cancel: () => choose({ turn, areas: [] }),
    touch(area, confirms) {
      const areas = after([...touched, area]).length > 0 ? [...touched, area] : [area];
      const left = after(areas);
      const isWhole = !confirms && left.length === 1 && left[0].areas.length === areas.length;
      choose({ turn, areas: isWhole ? [] : areas });
      if (isWhole) play(left[0].move);
    },
  };
}

export function Targets({ touches: { next, onward, touch } }: { touches: Touches }): ReactNode {
  // Some browsers give every click a mouse's type, so it is read when the pointer goes down.
  const isFinger = useRef(false);
  // Small areas are drawn on top, or a cell would cover the grooves around it.
  const size = ({ width, height }: Area): number => width * height;
  const lit = new Set(onward.map(keyOf));
  return next
    .toSorted((a, b) => size(b) - size(a))
    .map((area) => {
      const [width, height] = [Math.max(THINNEST, area.width), Math.max(THINNEST, area.height)];
      const isThin = width > area.width || height > area.height;
      return (
        <g key={keyOf(area)} className={`target ${lit.has(keyOf(area)) ? (isThin ? 'thin' : 'lit') : ''}`}>
          <rect {...area} rx={0.06} />
          {/* biome-ignore lint/a11y/noStaticElementInteractions: the field beside the board is the keyboard's way */}
          <rect
            x={area.x - (width - area.width) / 2}
            y={area.y - (height - area.height) / 2}
            width={width}
            height={height}
            onPointerDown={({ pointerType }) => {
              isFinger.current = pointerType !== 'mouse';
            }}
            onClick={() => touch(area, isFinger.current)}
          />
        </g>
      );
    });
}
