// What a report says of the strategy's own faults.
import type { Fault } from '../match/faults.ts';
import type { OwnFault } from './digest.ts';
import type { Facts, Finding, Shown } from './finding.ts';
import { luckOfTables, tableOf, withoutRepeats } from './luck.ts';
import { groupsOf, largestGroups, type ReportedMatch } from './matches.ts';

export interface FaultGroup<Match> extends Shown<Match> {
  readonly reason: Fault;
  /** That of the match that is shown. It is empty in a row that gathers the rarest messages. */
  readonly detail: string;
  readonly count: number;
}

interface Made<Match> extends OwnFault {
  readonly match: Match;
}

type Only = Extract<Facts, { kind: 'fault' }>['only'];

/** After these, there is one more row for each reason. */
const MOST_GROUPS = 8;
/** A fault is a fact, and only where it comes can be luck. Four faults that all fall in one half of twelve matches pass. */
const DOUBT = 0.04;

const lineOf = ({ reason, place }: OwnFault): string => JSON.stringify([reason, place]);
const messageOf = (fault: OwnFault): string => lineOf(fault) + fault.message;

function faultsIn<Match extends ReportedMatch>(matches: readonly Match[]): Made<Match>[] {
  return matches.flatMap((match) => (match.digest.fault === null ? [] : { ...match.digest.fault, match }));
}

/** By their message and line, the commonest first. */
export function groupFaults<Match extends ReportedMatch>(matches: readonly Match[]): FaultGroup<Match>[] {
  const groups = largestGroups(faultsIn(matches), messageOf);
  const rowOf = (group: readonly Made<Match>[]): FaultGroup<Match> => {
    const [{ reason, detail, match, turn }] = group;
    return { reason, detail, count: group.length, match, turn };
  };
  const rare = largestGroups(groups.slice(MOST_GROUPS).flat(), ({ reason }) => reason);
  return [
    ...groups.slice(0, MOST_GROUPS).map(rowOf),
    ...rare.map((group) => ({ ...rowOf(group), detail: '' })),
  ];
}

/** One bug may be refused in several ways, so there is one finding for each reason, and for each line that crashes. */
export function findFaults<Match extends ReportedMatch>(
  matches: readonly Match[],
  most: number,
): Finding<Match>[] {
  const faults = faultsIn(matches);
  if (faults.length === 0) return [];
  const evidence = withoutRepeats(matches);
  // Faults that all come in one seat, or all from openings, have one cause wherever they show.
  const causes = onlyWhere(faults, evidence) === null ? largestGroups(faults, lineOf) : [faults];
  return causes.slice(0, most).map((cause) => {
    const [[{ reason, place, detail, match, turn }]] = largestGroups(cause, messageOf);
    const only = onlyWhere(cause, evidence);
    return {
      kind: 'fault',
      reason: cause.every((fault) => fault.reason === reason) ? reason : null,
      place: groupsOf(cause, lineOf).length === 1 ? place : null,
      only,
      faults: { count: cause.length, of: matches.filter((each) => isAmong(each, only)).length },
      cost: cause.length,
      detail,
      match,
      turn,
    };
  });
}

function isAmong({ digest }: ReportedMatch, only: Only): boolean {
  if (typeof only === 'number') return digest.ownSeats.includes(only);
  return only === null || digest.hasOpening === (only === 'openings');
}

function onlyWhere(faults: readonly Made<ReportedMatch>[], evidence: readonly ReportedMatch[]): Only {
  const faulty = new Set(faults.map(({ match }) => match));
  const [{ seat, match }] = faults;
  const start = match.digest.hasOpening ? 'openings' : 'standard';
  const suspects: Only[] = [];
  if (faults.every((fault) => fault.seat === seat)) suspects.push(seat);
  if (faults.every((fault) => isAmong(fault.match, start))) suspects.push(start);
  const tested = suspects.map((only) => {
    const table = tableOf(
      evidence,
      (each) => isAmong(each, only),
      (each) => faulty.has(each),
    );
    return { only, luck: luckOfTables([table]) };
  });
  return tested.sort((a, b) => a.luck - b.luck).find(({ luck }) => luck <= DOUBT)?.only ?? null;
}
