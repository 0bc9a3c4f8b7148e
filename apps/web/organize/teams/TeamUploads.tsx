import type { ReactNode } from 'react';
import { pathOf } from '#api/client.ts';
import type { TeamView } from '#api/teams.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { When } from '../../contest/When.tsx';
import { t } from '../../language/language.ts';
import { Badge, Failure, Loaded } from '../../parts/parts.tsx';
import { VerdictBadge } from '../../team/VerdictBadge.tsx';

/** A team's uploads, with the means to undo a wrong collection. */
export function TeamUploads({ team }: { team: TeamView }): ReactNode {
  const query = useApi('GET /teams/:id/submissions', { id: team.id }, { refetchInterval: 1500 });
  const change = useAction(({ id, verb }: { id: number; verb: 'restore' | 'set-aside' }) =>
    request(`POST /submissions/:id/${verb}`, { id }),
  );
  return (
    <Loaded query={query}>
      {({ submissions, entry }) => (
        <>
          <h3>{t('Uploads')}</h3>
          <p className="hint">
            {t(
              'If the team was given the wrong file, set that one aside, or make an earlier one its entry again. Both work after the deadline too.',
            )}
          </p>
          <Failure error={change.error} />
          {submissions.map((upload, index) => {
            const { id, status, said, receivedAt } = upload;
            const verb = id === entry ? 'set-aside' : 'restore';
            return (
              <p key={id} className="row">
                <a href={pathOf('GET /submissions/:id/source', { id })}>
                  {t('Version {version}', { version: submissions.length - index })}
                </a>
                {id === entry ? (
                  <Badge tone="gold">{t('Entry')}</Badge>
                ) : (
                  <VerdictBadge submission={upload} />
                )}
                <When time={receivedAt} />
                {(status === 'accepted' || said?.code === 'set-aside') && (
                  <button
                    type="button"
                    className="small"
                    onClick={({ detail }) => detail < 2 && change.mutate({ id, verb })}
                  >
                    {id === entry ? t('Set it aside') : t('Make it the entry again')}
                  </button>
                )}
              </p>
            );
          })}
        </>
      )}
    </Loaded>
  );
}
