import type { ReactNode } from 'react';
import { rich, t, told } from '../language/language.ts';
import { Facts } from '../shell/parts.tsx';
import type { Showing } from './Replayed.tsx';

export function FaultNotices({ showing: { record, turns } }: { showing: Showing }): ReactNode {
  const faults = turns.flatMap((plays, turn) =>
    plays.flatMap(({ fault }) => (fault ? { ...fault, turn: turn + 1 } : [])),
  );
  if (faults.length === 0) return null;
  return (
    <div className="notice bad fault">
      {faults.map(({ seat, turn, detail, receipt }) => (
        <div key={seat}>
          <strong>
            {rich('{name} lost by a fault on turn {turn}.', {
              name: <bdi>{record.players[seat]}</bdi>,
              turn,
            })}
          </strong>
          <pre>{told(detail)}</pre>
          {receipt && (
            <Facts
              rows={[
                [t('Time allowed'), `${receipt.budgetMs} ms`],
                [t('CPU time'), `${Math.ceil(receipt.cpuMs)} ms`],
                [t('Elapsed time'), `${receipt.elapsedMs} ms`],
                [t('Peak memory'), t('{size} MB', { size: receipt.peakMemoryMb })],
                [t('Worker'), receipt.worker],
              ]}
            />
          )}
        </div>
      ))}
    </div>
  );
}
