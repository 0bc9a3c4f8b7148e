import type { ReactNode } from 'react';
import { pathOf } from '#api/client.ts';
import type { TeamView } from '#api/teams.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { When } from '../../contest/When.tsx';
import { t } from '../../language/language.ts';
import { Fold } from '../../parts/Fold.tsx';
import { Badge, Failure, Loaded, lastError } from '../../parts/parts.tsx';
import { Report } from '../../team/report/Report.tsx';
import { VerdictBadge } from '../../team/VerdictBadge.tsx';

/** A team's uploads, with the means to undo a wrong collection, or to make a reference. */
export function TeamUploads({ team }: { team: TeamView }): ReactNode {
  const query = useApi('GET /teams/:id/submissions', { id: team.id }, { refetchInterval: 1500 });
  const change = useAction(({ id, verb }: { id: number; verb: 'restore' | 'set-aside' }) =>
    request(`POST /submissions/:id/${verb}`, { id }),
  );
  const { slug } = useContest();
  const references = useApi('GET /contests/:slug/references', { slug }, { refetchInterval: 1500 }).data
    ?.references;
  const copy = useAction((body: { submissionId: number; name: string }) =>
    request('POST /contests/:slug/references', { slug, body }),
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
          <Failure error={lastError(change, copy)} />
          {submissions.map((upload, index) => {
            const { id, status, said, receivedAt } = upload;
            const verb = id === entry ? 'set-aside' : 'restore';
            const version = submissions.length - index;
            // The year keeps it apart from the references that came with a copy of last year's contest.
            const name = t('Team {number}, version {version} ({year})', {
              number: team.number,
              version,
              year: receivedAt.slice(0, 4),
            });
            const made = references?.find((each) => each.name === name)?.latest;
            return (
              <p key={id} className="row">
                <a href={pathOf('GET /submissions/:id/source', { id })}>
                  {t('Version {version}', { version })}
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
                {status === 'accepted' && references && !made && (
                  <button
                    type="button"
                    className="small"
                    onClick={() => copy.mutate({ submissionId: id, name })}
                  >
                    {t('Make it a reference')}
                  </button>
                )}
                <span className="hint" role="status">
                  {made && (
                    <>
                      {t('Reference “{name}”', { name })} <VerdictBadge submission={made} />
                    </>
                  )}
                </span>
              </p>
            );
          })}
          {entry !== null && (
            <Fold title={t('Report on its entry')} isCard={false}>
              <Report id={entry} />
            </Fold>
          )}
        </>
      )}
    </Loaded>
  );
}
