import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SubmissionView, TeamView } from '#core/api.ts';
import { entryName } from '#core/text.ts';
import { API, useApi } from '../api.ts';
import { Kit } from '../rules/Kit.tsx';
import { useContest } from '../shell/ContestLayout.tsx';
import { Badge, Loaded, When } from '../shell/parts.tsx';
import { UploadForm } from './UploadForm.tsx';
import { VerdictBadge } from './VerdictBadge.tsx';

export function Workshop({ team }: { team: TeamView }): ReactNode {
  const { slug, game } = useContest();
  const history = useApi<{ submissions: SubmissionView[] }>(`/contests/${slug}/submissions`, {
    queryKey: ['submissions', team.id],
    // Slowly even when nothing is being checked: a teammate may upload from another computer.
    refetchInterval: ({ state }) =>
      state.data?.submissions.some(({ status }) => status === 'checking') ? 400 : 5000,
  });
  return (
    <>
      <p className="eyebrow">Team {team.number}</p>
      <h1>
        <bdi>{team.name}</bdi>
      </h1>
      <div className="columns sidebar">
        <div>
          <section className="card">
            {' '}
            <h2>Upload a strategy</h2>
            <UploadForm />
            <p className="hint">
              New here? Download the starter file,{' '}
              <a href={`${API}/games/${game}/starter`}>{entryName(team.number)}.ts</a>, which already plays.
              Then read the <Link to="../rules">rules</Link>.
            </p>
          </section>
          <Kit />
        </div>{' '}
        <section className="card">
          {' '}
          <h2>Your uploads</h2>
          <Loaded query={history}>{({ submissions }) => <History submissions={submissions} />}</Loaded>
        </section>
      </div>
    </>
  );
}

function History({ submissions }: { submissions: SubmissionView[] }): ReactNode {
  if (submissions.length === 0)
    return <p className="hint">None yet. Your newest accepted upload will be your entry.</p>;
  const entry = submissions.find(({ status }) => status === 'accepted');
  return (
    <>
      {submissions[0].status === 'rejected' && (
        <p className="notice">
          {entry === undefined
            ? 'You have no entry yet: no upload has been accepted.'
            : `Version ${submissions.length - submissions.indexOf(entry)} is still your entry.`}
        </p>
      )}
      <ol className="history" aria-live="polite">
        {submissions.map((submission, index) => (
          <li key={submission.id}>
            <div className="row">
              <strong>Version {submissions.length - index}</strong>
              <a href={`${API}/submissions/${submission.id}/source`}>{submission.fileName}</a>
              <VerdictBadge status={submission.status} />
              {submission === entry && <Badge tone="gold">Your entry</Badge>}
              <When time={submission.receivedAt} />
            </div>
            {submission.status === 'rejected' ? (
              <pre>{submission.message}</pre>
            ) : (
              <p className="hint">{submission.message}</p>
            )}
          </li>
        ))}
      </ol>
    </>
  );
}
