import { BLACK, EMPTY, fromOf, LETTERS, moveOf, promotionOf, SQUARES, toOf } from './position.ts';

export const UCI = /^([a-h][1-8])([a-h][1-8])([qrbn]?)$/;

/** Each move's text is made once, since a search lists the same moves again and again. */
const names = new Map<number, string>();
const moves = new Map<string, number>();

export function makeUci(move: number): string {
  let name = names.get(move);
  if (name === undefined) {
    name =
      SQUARES[fromOf(move)] +
      SQUARES[toOf(move)] +
      (promotionOf(move) === EMPTY ? '' : LETTERS[promotionOf(move) | BLACK]);
    names.set(move, name);
    moves.set(name, move);
  }
  return name;
}

/** Gives -1 for a text that is not UCI. */
export function parseUci(text: string): number {
  const known = moves.get(text);
  if (known !== undefined) return known;
  const [, from, to, promotion] = UCI.exec(text) ?? [];
  if (from === undefined) return -1;
  return moveOf(
    SQUARES.indexOf(from),
    SQUARES.indexOf(to),
    promotion ? LETTERS.indexOf(promotion.toUpperCase()) : EMPTY,
  );
}
