import type { TotalRow } from '#core/ranking/totals.ts';
import { plural, printable } from '#core/text/text.ts';
import { standingsTable } from '../standings-table.ts';
import type { Verification } from './verify.ts';

const PROBLEMS_SHOWN = 30;

export function reportStandings({ verified, contest, tournaments, totals }: Verification): string {
  return [
    contest,
    ...tournaments.flatMap(
      ({ id, kind, status, replaced, matches, standings, rulesFromArchive, isRejudgedSince }) => [
        `\nTournament ${id}: ${printable(kind)}, ${status}, ${plural(matches, 'match', 'matches')}${replaced ? ', replaced by a later one' : ''}`,
        ...(rulesFromArchive
          ? [
              `It was replayed with version ${rulesFromArchive} of the rules, which is the archive's own copy.`,
            ]
          : []),
        ...(isRejudgedSince
          ? [
              'Its teams were taken before a rejudge or a disqualification, and are not those that the earlier stage now gives.',
            ]
          : []),
        ...(standings.length > 0 ? standingsTable(standings) : []),
      ],
    ),
    ...(totals ? totalsTable(totals) : []),
    ...(verified
      ? ['\nVerified: every record replays, and the published standings and points follow from them.']
      : []),
  ].join('\n');
}

function totalsTable(rows: readonly TotalRow[]): string[] {
  const width = Math.max('Team'.length, ...rows.map(({ team }) => printable(team).length));
  const line = (rank: unknown, team: string, ...figures: unknown[]): string =>
    `${String(rank).padStart(4)}  ${printable(team).padEnd(width)}${figures.map((figure) => ` ${figure}`.padStart(12)).join('')}`;
  return [
    "\nOverall, with the organizers' adjustments, which follow from no record:",
    line('Rank', 'Team', 'Adjustment', 'Total'),
    ...rows.map(({ rank, team, adjustment, total }) => line(rank ?? '-', team, adjustment ?? '-', total)),
  ];
}

export function reportProblems(path: string, { problems }: Verification): string {
  const hidden = problems.length - PROBLEMS_SHOWN;
  return [
    `\n${path} does not verify:`,
    ...problems.slice(0, PROBLEMS_SHOWN).map((problem) => `  ${problem}`),
    ...(hidden > 0 ? [`  and ${hidden} more, which --json lists.`] : []),
  ].join('\n');
}
