import type { ReactNode } from 'react';
import type { Problem } from '#api/organizing.ts';
import { request, useAction } from '../client/api.ts';
import { t } from '../language/language.ts';
import { Badge, Failure, lastError } from '../parts/parts.tsx';

export const KINDS = {
  check: { path: 'submissions', label: t('Upload check') },
  match: { path: 'matches', label: t('Match') },
  friendly: { path: 'friendlies', label: t('Practice or try') },
} as const;

export function Problems({ problems }: { problems: Problem[] }): ReactNode {
  const retry = useAction((chosen: Problem[]) =>
    Promise.all(chosen.map(({ kind, id }) => request(`POST /${KINDS[kind].path}/:id/retry`, { id }))),
  );
  const setAside = useAction((id: number) => request('POST /submissions/:id/set-aside', { id }));
  const stuck = problems.filter((problem) => problem.stuck);
  return (
    <section className="card alarm unprinted">
      <div className="heading">
        <h2>{t('The platform could not judge these')}</h2>
        {stuck.length > 1 && (
          <button type="button" disabled={retry.isPending} onClick={() => retry.mutate(stuck)}>
            {t('Retry all')}
          </button>
        )}
      </div>
      <p>
        {t(
          'No team is at fault, and nothing has been scored. A tournament does not finish without its matches.',
        )}
      </p>
      {stuck.some(({ kind }) => kind === 'check') && (
        <p className="hint">
          {t(
            'If an upload stops its check each time, set it aside. The team’s previous entry then plays, and no tournament waits for it.',
          )}
        </p>
      )}
      <Failure error={lastError(retry, setAside)} />
      <ul className="history">
        {problems.map((problem) => (
          <li key={`${problem.kind}-${problem.id}`}>
            <div className="row">
              <strong>
                {KINDS[problem.kind].label} {problem.id} · {problem.teams.join(' – ')}
              </strong>
              {problem.stuck ? (
                <>
                  <Badge tone="bad">{t('Stopped after {count} attempts', { count: problem.attempts })}</Badge>
                  <button
                    type="button"
                    className="small"
                    disabled={retry.isPending}
                    onClick={() => retry.mutate([problem])}
                  >
                    {t('Retry')}
                  </button>
                  {problem.kind === 'check' && (
                    <button
                      type="button"
                      className="small"
                      disabled={setAside.isPending}
                      onClick={({ detail }) => detail < 2 && setAside.mutate(problem.id)}
                    >
                      {t('Set it aside')}
                    </button>
                  )}
                </>
              ) : (
                <Badge tone="busy">{t('Trying again')}</Badge>
              )}
            </div>
            <pre>{problem.cause}</pre>
          </li>
        ))}
      </ul>
    </section>
  );
}
