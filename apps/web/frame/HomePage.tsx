import { lazy, type ReactNode } from 'react';
import { Link, Navigate } from 'react-router';
import type { PublicContest } from '#api/contests.ts';
import { SLOW_POLL_MS, useApi } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { t } from '../language/language.ts';
import { Badge, Loaded } from '../parts/parts.tsx';
import { Frame } from './Frame.tsx';

const NewContest = lazy(async () => ({ default: (await import('../organize/pages.ts')).NewContest }));

export function HomePage(): ReactNode {
  const query = useApi('GET /contests', {}, { refetchInterval: SLOW_POLL_MS });
  return (
    <Frame title={t('Contests')}>
      <Loaded query={query}>
        {({ contests }) =>
          contests.length === 1 ? (
            <Navigate to={`/c/${contests[0].slug}`} replace />
          ) : (
            <Contests contests={contests} />
          )
        }
      </Loaded>
    </Frame>
  );
}

function Contests({ contests }: { contests: PublicContest[] }): ReactNode {
  const isOrganizer = useSession().data?.organizer;
  return (
    <>
      <h1>{t('Contests')}</h1>
      {contests.length === 0 &&
        (isOrganizer ? <NewContest isFirst /> : <p>{t('There is no contest yet.')}</p>)}
      <div className="columns">
        {contests.toReversed().map(({ slug, name, registrationOpen }) => (
          <section key={slug} className="card">
            <h2>
              <Link to={`/c/${slug}`}>{name}</Link>
            </h2>
            <Badge tone={registrationOpen ? 'good' : 'plain'}>
              {registrationOpen ? t('Registration is open') : t('Registration is closed')}
            </Badge>
          </section>
        ))}
      </div>
    </>
  );
}
