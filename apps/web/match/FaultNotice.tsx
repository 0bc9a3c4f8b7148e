import type { ReactNode } from 'react';
import { faultySeat, type MatchRecord } from '#core/match/record.ts';
import { rich, t, told } from '../language/language.ts';
import { Facts } from '../shell/parts.tsx';

export function FaultNotice({ record }: { record: MatchRecord }): ReactNode {
  const { players, moves, detail, receipt } = record;
  const faulty = faultySeat(record);
  if (faulty === null) return null;
  return (
    <div className="notice bad fault">
      <strong>
        {rich('{name} lost by a fault on turn {turn}.', {
          name: <bdi>{players[faulty]}</bdi>,
          turn: moves.length + 1,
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
  );
}
