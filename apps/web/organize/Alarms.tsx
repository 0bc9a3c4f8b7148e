import type { ReactNode } from 'react';
import { useApi } from '../api.ts';
import { t } from '../language/language.ts';

/** What is wrong with the machines. Every organizers' page shows it. */
export function Alarms(): ReactNode {
  const queue = useApi('GET /queue', {}, { refetchInterval: 5000 }).data;
  const broken = queue?.workers.filter(({ isPresent, problem }) => isPresent && problem !== null) ?? [];
  return (
    <>
      {queue?.workers.every(({ isPresent }) => !isPresent) &&
        queue.waiting.checks + queue.waiting.matches > 0 && (
          <p className="notice bad unprinted" role="status">
            {t('Work is waiting, and no worker is present to judge it.')}
          </p>
        )}
      {queue?.storage === 'low' && (
        <p className="notice gold unprinted" role="status">
          {t(
            'The server’s disk is nearly full. Make room on it, or uploads and results will soon be refused.',
          )}
        </p>
      )}
      {queue?.storage === 'full' && (
        <p className="notice bad unprinted" role="alert">
          {t(
            'The server’s disk is full, so nothing new can be stored. Nothing is lost, and Joute goes on once there is room.',
          )}
        </p>
      )}
      {broken.map(({ name, problem }) => (
        <div key={name} className="notice bad unprinted" role="alert">
          <strong>{t('The worker {name} cannot run strategies, so it judges nothing.', { name })}</strong>
          <pre>{problem}</pre>
        </div>
      ))}
    </>
  );
}
