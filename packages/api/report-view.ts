// A report as the API gives it. The site and the kit make it alike, and each has its own links to the matches.
import type { RuleSettings } from '#core/game/game.ts';
import type { Shown } from '#core/report/finding.ts';
import type { Report, ReportedMatch } from '#core/report/report.ts';
import { inEnglish } from './messages/message.ts';
import { sayFinding, sayMistake } from './messages/report.ts';
import type { Message } from './messages/words.ts';
import type { ReportView } from './reports.ts';

type Linked = 'findings' | 'faults' | 'mistakes';

export type ReportWith<Link> = Omit<ReportView, Linked> & {
  [List in Linked]: (Omit<ReportView[List][number], 'replay'> & { replay: Link })[];
};

export function viewReport<Match extends ReportedMatch & { readonly rules: RuleSettings }, Link>(
  { findings, faults, mistakes, ...counts }: Report<Match>,
  replayOf: (shown: Shown<Match>) => Link,
): Omit<ReportWith<Link>, 'status'> {
  const saying = (said: Message): { text: string; said: Message } => ({ text: inEnglish(said), said });
  return {
    ...counts,
    findings: findings.map((finding) => {
      const { kind, cost, detail, mistake } = finding;
      return { kind, ...saying(sayFinding(finding)), cost, replay: replayOf(finding), detail, mistake };
    }),
    faults: faults.map(({ reason, detail, count, ...shown }) => ({
      reason,
      detail,
      count,
      replay: replayOf(shown),
    })),
    mistakes: mistakes.map(({ mistake, ...shown }) => ({
      ...mistake,
      ...saying(sayMistake(mistake)),
      opponent: shown.match.opponent,
      rules: shown.match.rules,
      replay: replayOf(shown),
    })),
  };
}
