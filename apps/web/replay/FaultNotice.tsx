import type { ReactNode } from 'react';
import { rich, t, translateText } from '../language/language.ts';
import type { Showing } from '../match/Replayed.tsx';
import { Printout } from '../parts/Printout.tsx';
import { Facts } from '../parts/parts.tsx';

export function FaultNotices({ showing: { record, turns } }: { showing: Showing }): ReactNode {
  // A fault in the opening was made in the match that this one continues, by another strategy.
  const faults = turns.flatMap((plays, turn) =>
    plays.flatMap(({ fault, decision }) => (fault && decision >= 0 ? { ...fault, turn: turn + 1 } : [])),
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
          <Printout text={translateText(detail)} />
          {receipt && (
            <Facts
              rows={[
                [t('Time allowed'), `${receipt.budgetMs} ms`],
                [t('CPU time'), `${Math.ceil(receipt.cpuMs)} ms`],
                [t('Elapsed time'), `${receipt.elapsedMs} ms`],
                [t('Peak memory'), t('{size} MB', { size: receipt.peakMemoryMb })],
              ]}
            />
          )}
        </div>
      ))}
    </div>
  );
}
