import type { ReactNode } from 'react';
import { t } from '../../language/language.ts';
import { concernOf, type ListedWorker } from './concerns.ts';

const NAMED = 5;

/** One notice for each thing that is wrong, however many workers have it. */
export function WorkerNotices({ workers }: { workers: readonly ListedWorker[] }): ReactNode {
  const concerns = workers.map(concernOf);
  return [...new Set(concerns)].map((concern) => {
    if (concern === null) return null;
    const concerned = workers.filter((_, index) => concerns[index] === concern);
    const names = concerned
      .slice(0, NAMED)
      .map(({ name }) => name)
      .join(', ');
    const others = concerned.length - NAMED;
    return (
      <div key={concern} className={concerned[0].problem === null ? 'notice gold' : 'notice bad'}>
        <strong>{others > 0 ? t('{names} and {others, number} more', { names, others }) : names}</strong>
        <p className="lines">{concern}</p>
      </div>
    );
  });
}
