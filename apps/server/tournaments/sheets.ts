// A tournament's results, as a spreadsheet's rows.

import { type MessageKey, message, writeIn } from '#api/messages/message.ts';
import type { CrossTableView, TournamentView } from '#api/tournaments.ts';
import { dayOf } from '#api/weekend.ts';
import type { TeamId } from '#core/ids.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import type { Language } from '#core/text/phrasebook.ts';
import type { Cell } from './csv.ts';
import type { Snapshot } from './scoreboard.ts';

type Heading<Key = MessageKey> = Key extends `heading.${infer Name}` ? Name : never;

/** Some columns of a sheet that has a row for each team, or for each student. */
export interface Columns {
  readonly heading: Cell[];
  cellsOf(teamId: TeamId): Cell[];
}

export function headings(language: Language, ...names: Heading[]): string[] {
  return names.map((name) => writeIn(language, message(`heading.${name}`)));
}

export function stageHeading(stage: { key: string; name: string }, language: Language): string {
  const day = dayOf(stage);
  return day === undefined ? stage.name : headings(language, day)[0];
}

/** A disqualified team has that word in place of a rank, and a reference has nothing. */
export function rankCell(
  row: Pick<StandingsRow, 'rank' | 'disqualified'> | undefined,
  language: Language,
): Cell {
  return row?.disqualified ? headings(language, 'disqualified')[0] : (row?.rank ?? '');
}

export function standingsRows({ standings, absent, isFinal }: TournamentView, language: Language): Cell[][] {
  const shown = (['score', 'place', 'pairingPoints', 'buchholz', 'rating', 'low', 'high'] as const).filter(
    (name) => standings.some((row) => name in row),
  );
  const figures = ['wins', 'draws', 'losses', ...shown, ...(isFinal ? ['points' as const] : [])] as const;
  return [
    headings(language, 'rank', 'team', ...figures),
    ...standings.map((row) => [
      rankCell(row, language),
      row.team,
      ...figures.map((name) => row[name] ?? (name === 'points' && row.disqualified ? 0 : '')),
    ]),
    // The teacher needs every team's points, the zeros too.
    ...(isFinal
      ? absent.map((team) => ['', team, ...figures.map((name) => (name === 'points' ? 0 : ''))])
      : []),
  ];
}

/** The points, sorted by team number as on a mark sheet. `withWithdrawn` adds those teams, and a column that marks them. */
export function pointsRows(
  { view, teams, withdrawnIds }: Snapshot,
  language: Language,
  withWithdrawn: boolean,
  adjusted: Columns,
): Cell[][] {
  const [status, withdrawn, disqualified] = headings(language, 'status', 'withdrawn', 'disqualified');
  const rows = new Map(view.standings.map((row) => [row.teamId, row]));
  const body = teams.flatMap(({ id, number, name }) => {
    const more = adjusted.cellsOf(id);
    if (withdrawnIds.has(id)) return withWithdrawn ? [[number, name, '', ...more, withdrawn]] : [];
    // A team that had no entry, or did not qualify, has 0.
    return [
      [number, name, rows.get(id)?.points ?? 0, ...more, rows.get(id)?.disqualified ? disqualified : ''],
    ];
  });
  return [[...headings(language, 'number', 'team', 'points'), ...adjusted.heading, status], ...body].map(
    (row) => (withWithdrawn ? row : row.slice(0, -1)),
  );
}

/** A cell is the row's wins against the column. A score such as 3-7 would be read as a date. */
export function crossTableRows({ teams, wins }: CrossTableView, language: Language): Cell[][] {
  return [
    [...headings(language, 'team'), ...teams],
    ...teams.map((team, a) => [team, ...wins[a].map((count, b) => (a === b ? '' : count))]),
  ];
}
