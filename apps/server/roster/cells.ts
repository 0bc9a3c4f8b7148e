// What the cells of a column look like.
import type { Column } from './table.ts';

/** `7.0` is how some programs write 7, but `1.000` may be a thousand. */
const WHOLE_NUMBER = /^(?:#|n[°º]|n[or]\.?)? ?(\d+)(?:[.,]00?)?$/i;
/** What course platforms, spreadsheets and students write in place of nothing, such as for no team. */
export const NOTHING =
  /^\(?(|[-–—?]+|#?n\/a|none|tb[ad]|pending|à définir|aucune?|not answered yet|pas encore répondu|(un|not )(assigned|grouped)( students)?|non (affect|assign|attribu)[eé]e?s?|(no|not in (a|any)|aucune?|sans|pas (de?'?|dans une?)) ?(team|groups?|groupe|[eé]quipe)( assigned| yet)?)\)?$/i;

/** It is `NaN` for any other text. */
export const wholeNumberIn = (cell: string): number => Number(WHOLE_NUMBER.exec(cell)?.[1]);

export const filled = ({ cells }: Column): string[] => cells.filter((cell) => !NOTHING.test(cell));
export const isNumeric = (column: Column): boolean => filled(column).every((cell) => WHOLE_NUMBER.test(cell));
export const hasRepeats = (column: Column): boolean => new Set(filled(column)).size < filled(column).length;

/** Whether at least half of its filled cells are so. */
export function isMostly(column: Column, isSo: (cell: string) => boolean): boolean {
  const cells = filled(column);
  return cells.filter(isSo).length >= cells.length / 2;
}

/** It has 1, 2, 3 and so on, as a form's `ID` has. */
export const countsRows = (column: Column): boolean =>
  filled(column).every((cell, index) => wholeNumberIn(cell) === index + 1);
