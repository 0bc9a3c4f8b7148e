import { faultySeat, type MatchRecord } from '#core/record.ts';
import type { StandingsRow } from '#core/standings.ts';
import { plural } from '#core/text.ts';
import { indent } from '../narrate.ts';

export function reportChallenge(standings: StandingsRow[], matches: MatchRecord[], seed: number): string {
  const width = Math.max('Team'.length, ...standings.map(({ team }) => team.length));
  const line = (rank: unknown, team: string, ...counts: unknown[]): string =>
    `${String(rank).padStart(4)}  ${team.padEnd(width)}${counts.map((count) => String(count).padStart(8)).join('')}`;
  const leaders = standings.filter(({ rank }) => rank === 1).map(({ team }) => team);
  return [
    line('Rank', 'Team', 'Wins', 'Draws', 'Losses'),
    ...standings.map(({ rank, team, wins, draws, losses }) => line(rank, team, wins, draws, losses)),
    ...faults(matches),
    `\n${plural(matches.length, 'match', 'matches')}, seed ${seed}.`,
    leaders.length === 1 ? `Winner: ${leaders[0]}` : `Draw: ${leaders.join(', ')}`,
  ].join('\n');
}

function faults(matches: MatchRecord[]): string[] {
  const blamed = (record: MatchRecord): string | null => {
    const seat = faultySeat(record);
    return seat === null ? null : record.players[seat];
  };
  return [...Map.groupBy(matches, blamed)].flatMap(([team, lost]) =>
    team === null
      ? []
      : [
          `\n${team} lost ${plural(lost.length, 'match', 'matches')} by a fault. The first (${lost[0].reason}):\n${indent(lost[0].detail)}`,
        ],
  );
}
