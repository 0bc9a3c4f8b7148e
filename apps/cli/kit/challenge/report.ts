import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { areFewDistinct } from '#core/ranking/comparison.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { counted, told } from '../../language.ts';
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
    told(`\n${counted(matches.length, 'match', 'matches')}, seed ${seed}.`),
    told(
      areFewDistinct(distinct, matches.length)
        ? `${distinct} distinct. The others only repeat them: add --openings mixed.`
        : `${distinct} distinct.`,
    ),
    told(leaders.length === 1 ? `Winner: ${leaders[0]}` : `Draw: ${leaders.join(', ')}`),
  ].join('\n');
}

function faults(matches: MatchRecord[]): string[] {
  const all = matches.flatMap((record) =>
    faultsOf(record).map((fault) => ({ ...fault, team: record.players[fault.seat] })),
  );
  return [...Map.groupBy(all, ({ team }) => team)].map(([team, lost]) =>
    told(
      `\n${team} lost ${counted(lost.length, 'match', 'matches')} by a fault. The first (${lost[0].reason}):\n${indent(lost[0].detail)}`,
    ),
  );
}
