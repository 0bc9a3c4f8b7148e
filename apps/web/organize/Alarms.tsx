import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { WorkerView } from '#api/organizing.ts';
import { STRAINED_SLOWDOWN } from '#core/service.ts';
import { useApi } from '../client/api.ts';
import { rich, t } from '../language/language.ts';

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
      {queue?.miscounts.map(({ contest, tournament, counted, stored }) => (
        <p key={tournament} className="notice bad unprinted" role="alert">
          {rich(
            'Joute was not stopped cleanly, and <link>tournament {tournament} of {contest}</link> now has {stored, plural, one {# result} other {# results}} where it counted {counted, number}. Do not announce its standings. Restore a backup, or run that stage again.',
            {
              contest,
              tournament,
              counted,
              stored,
              link: (words) => <Link to={`/c/${contest}/organize/t/${tournament}`}>{words}</Link>,
            },
          )}
        </p>
      ))}
      {broken.map(({ name, problem }) => (
        <div key={name} className="notice bad unprinted" role="alert">
          <strong>{t('The worker {name} cannot run strategies, so it judges nothing.', { name })}</strong>
          <pre>{problem}</pre>
        </div>
      ))}
      {queue?.workers.map((worker) => worker.isPresent && <StrainNotice key={worker.name} {...worker} />)}
    </>
  );
}

function StrainNotice({ name, jobs, cores, slowdown }: WorkerView): ReactNode {
  const isCrowded = cores !== null && jobs > cores;
  if (!isCrowded && (slowdown === null || slowdown < STRAINED_SLOWDOWN)) return null;
  return (
    <p className="notice gold unprinted" aria-live="polite">
      {isCrowded
        ? t(
            'The worker {name} plays {jobs} matches at once on {cores, plural, one {# core} other {# cores}}. Start it again with --jobs {cores}.',
            { name, jobs, cores },
          )
        : t(
            'The worker {name} is busy with something else: its decisions take {slowdown, number} times their CPU time. Close other programs on that machine, or lower --jobs.',
            { name, slowdown: Number(slowdown) },
          )}{' '}
      {t('Waiting is never charged to a strategy, but one may get less done in its time on a busy machine.')}
    </p>
  );
}
