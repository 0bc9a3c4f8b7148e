import Papa from 'papaparse';
import { nameKey } from '#api/names.ts';

export type Cell = string | number;
const SEPARATORS = { comma: ',', semicolon: ';' } as const;

/** The byte order mark tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA = /^[=+\-@\t\r]/;
const NUMBER = /^[(.,$€£]?\d[\d\s.,:/%eET+)$€£-]*$/;
const CONSTANT = /^(true|false|vrai|faux|#[a-z/0]+[!?]?)$/i;
/** Months, days and halves of the day, without accents. A spreadsheet also takes their first three letters or more. */
const CALENDAR = `january february march april may june july august september october november december
  janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
  monday tuesday wednesday thursday friday saturday sunday lundi mardi mercredi jeudi vendredi samedi dimanche
  am pm`.split(/\s+/);

/** Such as `14 juillet` or `Mar-3`. */
function isDate(text: string): boolean {
  const isOfCalendar = (word: string): boolean =>
    CALENDAR.some((each) => each === word || (word.length >= 3 && each.startsWith(word)));
  return (
    /\d/.test(text) &&
    (nameKey(text)
      .match(/\p{L}+/gu)
      ?.every(isOfCalendar) ??
      false)
  );
}

/** Whether a spreadsheet would run it, or turn it into a value. A leading `'` keeps it text. */
function needsGuard(text: string): boolean {
  return [FORMULA, NUMBER, CONSTANT].some((form) => form.test(text)) || isDate(text);
}

export function makeCsv(rows: Cell[][], separator: keyof typeof SEPARATORS): string {
  // Where the semicolon separates, the comma is the decimal mark.
  const localize = (cell: Cell): Cell =>
    typeof cell === 'number' && separator === 'semicolon' ? String(cell).replace('.', ',') : cell;
  const guard = (cell: Cell): Cell =>
    typeof cell === 'string' && needsGuard(cell) ? `'${cell}` : localize(cell);
  const table = Papa.unparse(
    rows.map((row) => row.map(guard)),
    // A spreadsheet may split on the other separator, and must not then find a formula in a name.
    {
      delimiter: SEPARATORS[separator],
      quotes: (value) => typeof value === 'string' && /^'|[;,]/.test(value),
    },
  );
  return `${BYTE_ORDER_MARK}${table}\r\n`;
}
