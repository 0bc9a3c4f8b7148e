import type { ReactNode } from 'react';
import { useApi } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { Card, Facts, Loaded } from '../../parts/parts.tsx';
import { describeLack, isJoined, type ListedWorker } from './concerns.ts';
import { JoinedMachines } from './JoinedMachines.tsx';
import { WorkerNotices } from './WorkerNotices.tsx';
import { WorkerTable } from './WorkerTable.tsx';

export function WorkersPage(): ReactNode {
  return (
    <Loaded query={useApi('GET /queue', {}, { refetchInterval: 2000 })}>
      {({ workers, waiting, stuck, isReachable }) => (
        <>
          <div className="columns pairs">
            <Workers workers={workers} />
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
          <JoinedMachines workers={workers} />
        </>
      )}
    </Loaded>
  );
}

function Workers({ workers }: { workers: readonly ListedWorker[] }): ReactNode {
  const lack = describeLack(workers);
  const own = workers.filter((worker) => !isJoined(worker));
  return (
    <Card title={t('Workers')}>
      {lack !== null && <p className="notice bad">{lack}</p>}
      {own.length > 0 && <WorkerTable label={t('Workers')} workers={own} />}
      <WorkerNotices workers={workers} />
    </Card>
  );
}
