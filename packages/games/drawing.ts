// What the games' pictures have in common.
import type { Area, Paint, Shape } from 'joute/game';

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}

export const box = (paint: Paint, area: Area): Shape => ({ kind: 'box', paint, ...area });
export const disc = (paint: Paint, area: Area): Shape => ({ kind: 'disc', paint, ...area });

export function lettering(paint: Paint, text: string, area: Area): Shape {
  return { kind: 'text', paint, text, ...area };
}

/** Small text, centred on `x`. */
export function label(text: string, x: number, y: number, paint: Paint = 'ink'): Shape {
  return lettering(paint, text, { x, y, width: 0, height: 0.34 });
}

export function shrink({ x, y, width, height }: Area, inset: number): Area {
  return { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
}
