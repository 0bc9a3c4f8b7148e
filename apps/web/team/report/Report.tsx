import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { addressOf } from '#api/replay-address.ts';
import type { FindingView, MistakeView, ReplayLink, ReportView } from '#api/reports.ts';
import { useContest } from '../../contest/contest.ts';
import { t, translateText } from '../../language/language.ts';
import { Fold } from '../../parts/Fold.tsx';
import { Printout } from '../../parts/Printout.tsx';
import { Badge, Loaded } from '../../parts/parts.tsx';
import { MistakeBoard } from './MistakeBoard.tsx';
import { useReport } from './report.ts';

interface Actions {
  /** What the reader can do with a mistake. An organizer only reads. */
  actionFor?(mistake: MistakeView): ReactNode;
}

/** Why an upload loses, and what to fix first. */
export function Report({ id, actionFor }: Actions & { id: number }): ReactNode {
  return (
    <Loaded query={useReport(id)}>{(report) => <Contents report={report} actionFor={actionFor} />}</Loaded>
  );
}

function Contents({ report, actionFor }: Actions & { report: ReportView }): ReactNode {
  const { status, losses, findings, faults, mistakes } = report;
  const others = mistakes.filter((_, index) => !findings.some(({ mistake }) => mistake === index));
  return (
    <div className="report">
      <Summary report={report} />
      {findings.length > 0 && (
        <ol className="findings">
          {findings.map((finding) => (
            // Its figures change as matches come in, which must not take the keyboard's place away.
            <li key={JSON.stringify([finding.kind, finding.replay])}>
              <Finding actionFor={actionFor} finding={finding} mistake={mistakes[finding.mistake ?? -1]} />
            </li>
          ))}
        </ol>
      )}
      {status === 'ready' && findings.length === 0 && losses > 0 && (
        <p>{t('Nothing in these losses stands out from luck.')}</p>
      )}
      {others.length > 0 && (
        <Fold
          isCard={false}
          title={t('{count, plural, one {One more mistake} other {# more mistakes}}', {
            count: others.length,
          })}
        >
          <ul className="mistakes">
            {others.map((mistake) => (
              <li key={JSON.stringify(mistake.replay)}>
                <p>{translateText(mistake.text, mistake.said)}</p>
                <Mistake mistake={mistake} actionFor={actionFor} />
              </li>
            ))}
          </ul>
        </Fold>
      )}
      {faults.some(({ detail }) => !findings.some((finding) => finding.detail === detail)) && (
        <Fold isCard={false} title={t('All its faults')}>
          {faults.map(({ reason, detail, count, replay }) => (
            <div key={JSON.stringify(replay)}>
              <p className="row">
                {t('{count, plural, one {In one match} other {In # matches}}', { count })}
                <Watch replay={replay} />
              </p>
              {detail ? (
                <Printout text={translateText(detail)} />
              ) : (
                <p>
                  {t('These are the rarer faults of this kind: {reason}.', { reason: translateText(reason) })}
                </p>
              )}
            </div>
          ))}
        </Fold>
      )}
    </div>
  );
}

function Summary({ report }: { report: ReportView }): ReactNode {
  const { status, matches, losses, draws } = report;
  return (
    <p role="status">
      {matches === 0
        ? t('It has played no match yet.')
        : t('{matches, plural, one {One match} other {# matches}}: {losses} lost, {draws} drawn.', {
            matches,
            losses,
            draws,
          })}{' '}
      {status === 'working' && <Badge tone="busy">{t('More to come')}</Badge>}
    </p>
  );
}

function Finding({
  finding,
  mistake,
  actionFor,
}: Actions & { finding: FindingView; mistake?: MistakeView }): ReactNode {
  const { text, said, detail, replay } = finding;
  return (
    <>
      <p>
        {translateText(text, said)} {mistake === undefined && <Watch replay={replay} />}
      </p>
      {detail && <Printout text={translateText(detail)} />}
      {mistake && <Mistake mistake={mistake} actionFor={actionFor} />}
    </>
  );
}

function Mistake({ mistake, actionFor }: Actions & { mistake: MistakeView }): ReactNode {
  return (
    <>
      <MistakeBoard {...mistake} />
      <p className="row">
        <Watch replay={mistake.replay} />
        {actionFor?.(mistake)}
      </p>
    </>
  );
}

function Watch({ replay }: { replay: ReplayLink }): ReactNode {
  return <Link to={addressOf(useContest().slug, replay)}>{t('Watch it happen')}</Link>;
}
