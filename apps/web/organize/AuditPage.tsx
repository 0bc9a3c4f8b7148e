import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import type { AuditAction, AuditPage as Page } from '#api/organizing.ts';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { formatMoment, useTimeZone } from '../contest/time.ts';
import { STORED_ACTIONS } from '../contest/weekend.ts';
import { t } from '../language/language.ts';
import { Card, Loaded } from '../parts/parts.tsx';
import { Table } from '../parts/Table.tsx';
import { AuditDetails } from './AuditDetails.tsx';

const ACTIONS: Record<AuditAction, string> = {
  'sign-in': t('Signed in'),
  'make-link': t('Made an organizers’ link'),
  'revoke-links': t('Ended the organizers’ links and the worker links'),
  'sign-up': t('Signed up, and got a team’s link'),
  'make-contest': t('Made the contest'),
  'copy-contest': t('Copied the settings, stages and references of another contest'),
  'change-contest': t('Changed the contest'),
  'add-team': t('Added a team'),
  'change-team': t('Changed a team'),
  'confirm-teams': t('Confirmed teams'),
  'withdraw-teams': t('Withdrew teams'),
  'delete-teams': t('Deleted teams'),
  disqualify: t('Disqualified a team'),
  'undo-disqualification': t('Undid a disqualification'),
  adjust: t('Adjusted a team’s total'),
  'remove-adjustment': t('Removed an adjustment'),
  'import-roster': t('Imported a roster'),
  'make-cards': t('Made sign-in cards'),
  'reissue-token': t('Gave a team a new link'),
  collect: t('Collected files'),
  'read-source': t('Read a team’s source'),
  ...STORED_ACTIONS,
  'start-stage': t('Started a tournament'),
  'add-stage': t('Added a stage'),
  'change-stage': t('Changed a stage'),
  'remove-stage': t('Removed a stage'),
  'show-ranges': t('Published the ranges of ranks'),
  'hide-ranges': t('Hid the ranges of ranks'),
  'skip-start': t('Skipped a scheduled start: a run was under way, or the final was sealed'),
  pause: t('Paused a tournament'),
  resume: t('Resumed a tournament'),
  cancel: t('Cancelled a tournament'),
  retry: t('Retried a task'),
  'open-rejudge': t('Opened a rejudge'),
  'apply-rejudge': t('Applied a rejudge'),
  'discard-rejudge': t('Discarded a rejudge'),
  reveal: t('Revealed places'),
  'download-archive': t('Downloaded the archive, with the sources'),
  'download-grades': t('Downloaded the grades'),
  'restore-upload': t('Made an upload the entry again'),
  'set-aside': t('Set an upload aside'),
  'add-reference': t('Uploaded a reference'),
  'copy-upload': t('Made a reference of an upload'),
  'remove-reference': t('Removed a reference'),
  'add-organizer': t('Added a co-organizer'),
  'remove-organizer': t('Removed a co-organizer'),
  'make-worker-link': t('Made a worker link'),
  'end-worker-link': t('Ended a worker link'),
  announce: t('Made an announcement'),
  'remove-announcement': t('Removed an announcement'),
  'erase-people': t('Erased the students’ names and addresses'),
  'delete-contest': t('Deleted a contest'),
};

const ACTORS = new Map([
  ['schedule', t('The schedule')],
  ['team', t('The team itself')],
]);

/** A class that signs up takes one row, with the time of the last team. */
function joinSignUps(entries: Page['entries']): Page['entries'] {
  const rows: Page['entries'] = [];
  for (const entry of entries) {
    const later = rows.at(-1);
    if (entry.action === 'sign-up' && later?.action === 'sign-up')
      later.subject = `${entry.subject}, ${later.subject}`;
    else rows.push({ ...entry });
  }
  return rows;
}

export function AuditPage(): ReactNode {
  const { slug } = useContest();
  const timeZone = useTimeZone();
  const [params] = useSearchParams();
  const cursor = params.get('cursor') ?? undefined;
  const query = useApi('GET /contests/:slug/audit', { slug, query: { cursor } }, { refetchInterval: 5000 });
  return (
    <Card title={t('Audit log')}>
      <Loaded query={query}>
        {({ entries, nextCursor }) => (
          <>
            <Table
              label={t('Audit log')}
              rows={joinSignUps(entries)}
              columns={{
                [t('When')]: ({ at }) => <time dateTime={at}>{formatMoment(at, timeZone)}</time>,
                [t('Action')]: ({ action }) => <strong>{ACTIONS[action]}</strong>,
                [t('Details')]: (entry) => <AuditDetails {...entry} />,
                [t('Who')]: ({ actor }) => <span className="hint">{ACTORS.get(actor) ?? actor}</span>,
              }}
            />
            {nextCursor !== null && <Link to={`?cursor=${nextCursor}`}>{t('Older entries')}</Link>}
          </>
        )}
      </Loaded>
    </Card>
  );
}
