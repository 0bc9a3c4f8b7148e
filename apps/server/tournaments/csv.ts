import Papa from 'papaparse';
import type { TournamentView } from '#core/api.ts';

/** The mark tells Excel that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

export function standingsCsv({ kind, standings, absent }: TournamentView): string {
  const isFinal = kind === 'saturday';
  const fields = ['rank', 'team', 'wins', 'draws', 'losses', ...(isFinal ? ['points'] : [])];
  // The teacher needs every team's points, the zeros too.
  const unranked = isFinal ? absent.map((team) => ({ team, points: 0 })) : [];
  const table = Papa.unparse(
    { fields, data: [...standings, ...unranked] },
    {
      // A spreadsheet may split on semicolons instead, and must not then find a formula in a name.
      quotes: (value) => typeof value === 'string' && value.includes(';'),
      escapeFormulae: true,
    },
  );
  return `${BYTE_ORDER_MARK}${table.trimEnd()}\r\n`;
}
