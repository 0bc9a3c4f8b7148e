import type { ReactNode } from 'react';
import { useApi } from '../client/api.ts';
import { t } from '../language/language.ts';
import { Badge, Card, Facts, Loaded } from '../parts/parts.tsx';
import { Table } from '../parts/Table.tsx';

export function WorkersPage(): ReactNode {
  return (
    <Loaded query={useApi('GET /queue', {}, { refetchInterval: 2000 })}>
      {({ workers, waiting, stuck, isReachable }) => (
        <div className="columns">
          <Card title={t('Workers')}>
            {!workers.some(({ isPresent }) => isPresent) && (
              <p className="notice bad">{t('No worker is present, so nothing is being judged.')}</p>
            )}
            {workers.length > 0 && (
              <Table
                label={t('Workers')}
                rows={workers}
                columns={{
                  [t('Worker')]: ({ name }) => <strong>{name}</strong>,
                  [t('State')]: ({ isPresent, problem }) =>
                    isPresent && problem !== null ? (
                      <Badge tone="bad">{t('Cannot run strategies')}</Badge>
                    ) : isPresent ? (
                      <Badge tone="good">{t('Present')}</Badge>
                    ) : (
                      <Badge tone="bad">{t('Not responding')}</Badge>
                    ),
                  [t('Cores in use')]: ({ busy, jobs, isPresent }) => `${isPresent ? busy : 0} / ${jobs}`,
                  [t('Tasks judged')]: ({ judged }) => judged,
                }}
              />
            )}
            <p className="hint">{t('With PostgreSQL, any machine can join at any time:')}</p>
            <pre className="commands">
              DATABASE_URL=postgresql://… REDIS_URL=redis://… node scripts/joute.mjs worker
            </pre>
          </Card>
          <Card title={t('The queue')}>
            {!isReachable && (
              <p className="notice bad">
                {t('Redis cannot be reached. Nothing is lost, and judging goes on when it is back.')}
              </p>
            )}
            <Facts
              rows={[
                [t('Upload checks'), waiting.checks],
                [t('Tries, questions and moves by hand'), waiting.requests],
                [t('Tournament matches'), waiting.matches],
                [t('Practice matches'), waiting.practice],
                [t('Waiting for an organizer'), stuck],
              ]}
            />
            <p className="hint">
              {t(
                'This counts the work of every contest, in the order in which it is done. During a tournament, the first two kinds share a tenth of the judging time.',
              )}
            </p>
          </Card>
        </div>
      )}
    </Loaded>
  );
}
