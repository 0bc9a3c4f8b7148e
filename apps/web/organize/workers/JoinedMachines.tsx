import type { ReactNode } from 'react';
import type { WorkerLinkView } from '#api/worker-links.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { Card, Failure, Loaded, lastError } from '../../parts/parts.tsx';
import type { ListedWorker } from './concerns.ts';
import { JoinLine } from './JoinLine.tsx';
import { WorkerLink } from './WorkerLink.tsx';

export function JoinedMachines({ workers }: { workers: readonly ListedWorker[] }): ReactNode {
  const make = useAction((name: string) => request('POST /worker-links', { body: { name } }));
  const end = useAction((id: number) => request('DELETE /worker-links/:id', { id }));
  const isMade = ({ id, endedAt }: WorkerLinkView): boolean => id === make.data?.id && endedAt === null;
  return (
    <Card title={t('Judge on more computers')}>
      <p>
        {t(
          'Other computers can play tournaments’ matches, with one line pasted on each. Whoever controls such a computer could read the entries that it plays.',
        )}
      </p>
      <Loaded query={useApi('GET /worker-links', {}, { refetchInterval: 10_000 })}>
        {({ links, origins }) => (
          <>
            <p>
              <button type="button" onClick={() => make.mutate(freeName(links))}>
                {links.length === 0 ? t('Get the line') : t('Get a new line')}
              </button>
            </p>
            <Failure error={lastError(make, end)} />
            {make.data && links.some(isMade) && <JoinLine link={make.data} origins={origins} />}
            <ul className="history">
              {[...links].reverse().map((link) => (
                <li key={link.id}>
                  <WorkerLink
                    link={link}
                    machines={workers.filter(({ linkId }) => linkId === link.id)}
                    onEnd={() => end.mutate(link.id)}
                  />
                </li>
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function freeName(links: readonly WorkerLinkView[]): string {
  const taken = new Set(links.map(({ name }) => name));
  for (let number = links.length + 1; ; number++) {
    const name = t('Lab {number}', { number });
    if (!taken.has(name)) return name;
  }
}
