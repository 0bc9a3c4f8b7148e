import type { ReactNode } from 'react';
import type { Problem } from '#core/organizer-api.ts';
import { plural } from '#core/text.ts';
import { request, useAction } from '../api.ts';
import { Badge, Failure } from '../shell/parts.tsx';

export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const retry = useAction((chosen: Problem[]) =>
    Promise.all(
      chosen.map(({ kind, id }) =>
        request('POST', `/${kind === 'check' ? 'submissions' : 'matches'}/${id}/retry`),
      ),
    ),
  );
  const stuck = problems.filter((problem) => problem.stuck);
  return (
    <section className="card alarm">
      <div className="heading">
        <h2>The platform could not judge these</h2>
        {stuck.length > 1 && (
          <button type="button" disabled={retry.isPending} onClick={() => retry.mutate(stuck)}>
            Retry all
          </button>
        )}
      </div>
      <p>No team is at fault, and nothing has been scored. A tournament does not finish without them.</p>
      <Failure error={retry.error} />
      <ul className="history">
        {problems.map((problem) => (
          <li key={`${problem.kind}-${problem.id}`}>
            <div className="row">
              <strong>
                {problem.kind === 'check' ? 'Upload' : 'Match'} {problem.id}:{' '}
                {problem.teams.join(' against ')}
              </strong>
              {problem.stuck ? (
                <>
                  <Badge tone="bad">Stopped after {plural(problem.attempts, 'attempt')}</Badge>
                  <button
                    type="button"
                    className="small"
                    disabled={retry.isPending}
                    onClick={() => retry.mutate([problem])}
                  >
                    Retry
                  </button>
                </>
              ) : (
                <Badge tone="busy">Trying again</Badge>
              )}
            </div>
            <pre>{problem.cause}</pre>
          </li>
        ))}
      </ul>
    </section>
  );
}
