import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { areFewDistinct } from '#core/ranking/comparison.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { plural } from '#core/text/text.ts';
import { standingsTable } from '../../standings-table.ts';
import { indent } from '../narrate.ts';

export function reportChallenge(standings: StandingsRow[], matches: MatchRecord[], seed: number): string {
  const leaders = standings.filter(({ rank }) => rank === 1).map(({ team }) => team);
  const distinct = new Set(
    matches.map(({ players, moves, secret }) => JSON.stringify([players, moves, secret])),
  ).size;
  return [
    ...standingsTable(standings),
    ...faults(matches),
    `\n${plural(matches.length, 'match', 'matches')}, seed ${seed}.`,
    `${distinct} distinct.${areFewDistinct(distinct, matches.length) ? ' The others only repeat them: add --openings mixed.' : ''}`,
    leaders.length === 1 ? `Winner: ${leaders[0]}` : `Draw: ${leaders.join(', ')}`,
  ].join('\n');
}

function faults(matches: MatchRecord[]): string[] {
  const all = matches.flatMap((record) =>
    faultsOf(record).map((fault) => ({ ...fault, team: record.players[fault.seat] })),
  );
  return [...Map.groupBy(all, ({ team }) => team)].map(
    ([team, lost]) =>
      `\n${team} lost ${plural(lost.length, 'match', 'matches')} by a fault. The first (${lost[0].reason}):\n${indent(lost[0].detail)}`,
  );
}
