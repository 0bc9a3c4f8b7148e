// Looks for each kind of finding in turn, and ranks them. docs/reference/reports.md gives the reasons.
import type { Artist } from '../game/game.ts';
import { findEnding, findMeasure, findTurnCap } from './endings.ts';
import { findFaults } from './faults.ts';
import { type Finding, type Inquiry, type Pattern, SHARE_OF_A_HINT } from './finding.ts';
import { withoutRepeats } from './luck.ts';
import { isAlone, isWon, type ReportedMatch } from './matches.ts';
import { findMistakes, isWinInOne, type ShownMistake } from './mistakes.ts';
import { findOpenings, findSeat } from './starts.ts';
import { findWeakness } from './strength.ts';
import { findShortTime } from './time.ts';

const MOST_FINDINGS = 3;

/** The surer a cause, the sooner it is looked for. Each is looked for only in the matches that are not yet explained. */
export function listFindings<Match extends ReportedMatch>(
  all: readonly Match[],
  mistakes: readonly ShownMistake<Match>[],
  measures: NonNullable<Artist['measures']>,
): Finding<Match>[] {
  const findings = findFaults(all, MOST_FINDINGS);
  let inquiry = inquiryOf(
    all,
    all.filter(({ digest }) => digest.fault === null),
  );
  /** The coach sees only a sample, so its findings explain a number of the open matches, and no particular ones. */
  let sampled = 0;
  /** A hint never comes before a win that was shown to be one move away. */
  let ceiling = Infinity;

  const unexplained = (): number =>
    inquiry.open.filter((match) => !isWon(match) || isAlone(match)).length - sampled;

  function add(finding: Finding<Match> | null): number {
    if (finding === null || unexplained() < 0.5) return 0;
    const cost = Math.min(finding.cost, unexplained(), ceiling);
    findings.push({ ...finding, cost });
    return cost;
  }

  function take(pattern: Pattern<Match> | null): void {
    if (pattern === null) return;
    add(pattern.finding);
    inquiry = inquiryOf(
      all,
      inquiry.open.filter((match) => !pattern.explains(match)),
    );
  }

  // Where a strategy makes faults, its other losses there are likely to have the same cause.
  const faulty = findings.map((finding) => finding.kind === 'fault' && finding.only);
  if (!faulty.includes('openings')) take(findOpenings(inquiry));
  if (!faulty.some((only) => typeof only === 'number')) take(findSeat(inquiry));

  sampled = add(findMistakes(inquiry, mistakes, isWinInOne, unexplained()));
  if (sampled > 0) ceiling = sampled;

  for (const name of Object.keys(measures)) take(findMeasure(inquiry, measures, name));
  take(findTurnCap(inquiry));
  take(findEnding(inquiry));
  const deeper = findMistakes(
    inquiry,
    mistakes,
    (each) => !isWinInOne(each),
    SHARE_OF_A_HINT * unexplained(),
  );
  const surer = [...findings];
  sampled += add(deeper);

  // That it is outplayed is true, but all that can be fixed comes first. Looking further ahead is the fix for deeper mistakes.
  const weakness = findWeakness(inquiry);
  ceiling = Math.min(...(weakness?.kind === 'time-unused' ? surer : findings).map(({ cost }) => cost));
  // No one cause stands out only if there is no finding, and a finding has already said if openings do.
  const isRedundant = findings.length > 0 && (weakness?.kind === 'losses' || weakness?.kind === 'openings');
  if (!isRedundant) add(weakness);

  return [...findings, findShortTime(all) ?? []]
    .flat()
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_FINDINGS)
    .map((finding) => ({ ...finding, cost: Math.round(finding.cost * 10) / 10 }));
}

function inquiryOf<Match extends ReportedMatch>(
  all: readonly Match[],
  open: readonly Match[],
): Inquiry<Match> {
  return { all, open, evidence: withoutRepeats(open) };
}
