import type { ReactNode } from 'react';
import { Link, useMatch } from 'react-router';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { rich, t, translateText } from '../language/language.ts';
import {
  concernOf,
  describeLack,
  isCrowded,
  isJoined,
  isStrained,
  type ListedWorker,
} from './workers/concerns.ts';

/** What is wrong with the machines. Every organizers' page shows it. */
export function Alarms(): ReactNode {
  const { slug } = useContest();
  const queue = useApi('GET /queue', {}, { refetchInterval: 5000 }).data;
  const workersPage = `/c/${slug}/organize/workers`;
  const isAtWorkers = useMatch(workersPage) !== null;
  const present = queue?.workers.filter(({ isPresent }) => isPresent) ?? [];
  const own = present.filter((worker) => !isJoined(worker));
  const broken = own.filter(({ problem }) => problem !== null);
  const concerned = present.filter((worker) => concernOf(worker) !== null).length;
  const { checks = 0, matches = 0 } = queue?.waiting ?? {};
  // A broken worker of the server's own has its alarm below.
  const isIdle = present.every((worker) => isJoined(worker) && worker.problem !== null);
  return (
    <>
      {isIdle && checks + matches > 0 && (
        <p className="notice bad unprinted" role="status">
          {t('Work is waiting, and no worker is present to judge it.')}
        </p>
      )}
      {!isIdle && own.length === 0 && checks > 0 && !isAtWorkers && (
        <p className="notice bad unprinted" role="status">
          {describeLack(present)}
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
          <pre>{translateText(String(problem))}</pre>
        </div>
      ))}
      {own.map((worker) => (
        <StrainNotice key={worker.name} {...worker} />
      ))}
      {concerned > 0 && !isAtWorkers && (
        <p className="notice gold unprinted" aria-live="polite">
          <Link to={workersPage}>
            {t('{count, plural, one {# worker needs} other {# workers need}} your attention.', {
              count: concerned,
            })}
          </Link>
        </p>
      )}
    </>
  );
}

function StrainNotice(worker: ListedWorker): ReactNode {
  const { name, jobs, cores, slowdown } = worker;
  if (!isCrowded(worker) && !isStrained(worker)) return null;
  return (
    <p className="notice gold unprinted" aria-live="polite">
      {isCrowded(worker)
        ? t(
            'The worker {name} plays {jobs} matches at once on {cores, plural, one {# core} other {# cores}}. Start it again with --jobs {cores}.',
            { name, jobs, cores: Number(cores) },
          )
        : t(
            'The worker {name} is busy with something else: its decisions take {slowdown, number} times their CPU time. Close other programs on that machine, or lower --jobs.',
            { name, slowdown: Number(slowdown) },
          )}{' '}
      {t('Waiting is never charged to a strategy, but one may get less done in its time on a busy machine.')}
    </p>
  );
}
