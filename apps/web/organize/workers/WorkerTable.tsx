import type { ReactNode } from 'react';
import { t, translateText } from '../../language/language.ts';
import { Badge } from '../../parts/parts.tsx';
import { Table } from '../../parts/Table.tsx';
import { isJoined, type ListedWorker } from './concerns.ts';

export function WorkerTable({
  label,
  workers,
}: {
  label: string;
  workers: readonly ListedWorker[];
}): ReactNode {
  return (
    <Table
      label={label}
      rows={workers}
      columns={{
        [t('Worker')]: ({ name }) => (
          <strong>
            <bdi>{name}</bdi>
          </strong>
        ),
        [t('State')]: stateOf,
        [t('Cores in use')]: ({ busy, jobs, isPresent }) => `${isPresent ? busy : 0} / ${jobs}`,
        [t('Tasks judged')]: ({ judged }) => judged,
        [t('Confinement')]: ({ wall }) => (wall === null ? t('None by its system') : translateText(wall)),
      }}
    />
  );
}

function stateOf(worker: ListedWorker): ReactNode {
  const { isPresent, problem, timesSlower } = worker;
  if (!isPresent)
    return isJoined(worker) ? (
      <Badge tone="plain">{t('Away')}</Badge>
    ) : (
      <Badge tone="bad">{t('Not responding')}</Badge>
    );
  if (problem !== null)
    return <Badge tone="bad">{isJoined(worker) ? t('Plays nothing') : t('Cannot run strategies')}</Badge>;
  if (timesSlower !== null)
    return <Badge tone="gold">{t('{timesSlower, number} times slower', { timesSlower })}</Badge>;
  return <Badge tone="good">{t('Present')}</Badge>;
}
