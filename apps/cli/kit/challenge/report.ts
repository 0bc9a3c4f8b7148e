import { nameOfFault } from '#core/match/faults.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { areFewDistinct } from '#core/ranking/comparison.ts';
import type { StandingsRow } from '#core/ranking/standings.ts';
import { t, translateText } from '../../language.ts';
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
    `\n${t('{count, plural, one {# match} other {# matches}}, seed {seed}.', { count: matches.length, seed })}`,
    areFewDistinct(distinct, matches.length)
      ? t('{count} distinct. The others only repeat them: add --openings mixed.', { count: distinct })
      : t('{count} distinct.', { count: distinct }),
    leaders.length === 1
      ? t('Winner: {name}', { name: leaders[0] })
      : t('Draw: {names}', { names: leaders.join(', ') }),
  ].join('\n');
}

function faults(matches: MatchRecord[]): string[] {
  const all = matches.flatMap((record) =>
    faultsOf(record).map((fault) => ({ ...fault, team: record.players[fault.seat] })),
  );
  return [...Map.groupBy(all, ({ team }) => team)].map(([name, lost]) => {
    const [reason, detail] = [nameOfFault(lost[0]), lost[0].detail].map(translateText);
    return `\n${t('{name} lost {count, plural, one {# match} other {# matches}} by a fault. The first ({reason}):', { name, count: lost.length, reason })}\n${indent(detail)}`;
  });
}
