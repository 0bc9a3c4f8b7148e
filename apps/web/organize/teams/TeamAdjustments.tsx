import type { ReactNode } from 'react';
import type { TeamState } from '#api/organizing.ts';
import type { NewAdjustment } from '#api/teams.ts';
import { LIMITS } from '#core/limits.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { AdjustmentLine, formatAdjustment } from '../../contest/Adjustment.tsx';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { useEdits } from '../../parts/edits.ts';
import { Fold } from '../../parts/Fold.tsx';
import { Input } from '../../parts/Input.tsx';
import { Failure, lastError, submitTo } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';

export function TeamAdjustments({ team: { id, disqualified } }: { team: TeamState }): ReactNode {
  const query = useApi('GET /teams/:id/adjustments', { id }, { refetchInterval: 5000 });
  const adjustments = query.data?.adjustments ?? [];
  const add = useAction((body: NewAdjustment) => request('POST /teams/:id/adjustments', { id, body }));
  const remove = useAction((wrong: number) => request('DELETE /adjustments/:id', { id: wrong }));
  const edits = useEdits({ sign: '1', points: '', reason: '' });
  // A phone's keypad for numbers may have no minus sign, so the sign is chosen apart.
  const save = (): void =>
    add.mutate(
      {
        points: Number(edits.values.sign) * Number(edits.values.points),
        reason: String(edits.values.reason),
      },
      { onSuccess: () => edits.forget(edits.values) },
    );
  return (
    <Fold
      title={t(
        'Add or take away points{count, plural, =0 {} one { (# adjustment)} other { (# adjustments)}}',
        { count: adjustments.length },
      )}
      isCard={false}
    >
      <form onSubmit={submitTo(save)}>
        <div className="field">
          <Select
            label={t('Change to its total')}
            name="sign"
            value={String(edits.values.sign)}
            options={[
              ['1', t('Add')],
              ['-1', t('Take away')],
            ]}
            onChange={(sign) => edits.set('sign', sign)}
          />
          <Input
            edits={edits}
            name="points"
            type="number"
            step="any"
            min={0}
            max={LIMITS.adjustmentPoints}
            required
          />
        </div>
        <div className="field">
          <Input
            edits={edits}
            name="reason"
            label={t('Reason, which only the team and the organizers see')}
            maxLength={LIMITS.reasonLength}
            autoComplete="off"
            required
          />
        </div>
        <p>
          <button type="submit" disabled={add.isPending}>
            {t('Adjust the total')}
          </button>
        </p>
      </form>
      <Failure error={lastError(add, remove) ?? query.error} />
      <p className="hint">
        {disqualified === null
          ? t(
              'It counts in the totals and the grades. Everyone sees the points, and the team sees your reason at once, even while results are sealed.',
            )
          : t('A disqualified team has no points, so its adjustments do not count.')}
      </p>
      {adjustments.map((adjustment) => (
        <p key={adjustment.id} className="row">
          <AdjustmentLine adjustment={adjustment} />
          <ConfirmButton
            className="small"
            label={t('Remove')}
            aria-label={t('Remove {name}', {
              name: `${formatAdjustment(adjustment.points)} ${adjustment.reason}`,
            })}
            title={t('Remove this adjustment?')}
            verb={t('Remove the adjustment')}
            onConfirm={() => remove.mutate(adjustment.id)}
          >
            <p>
              <AdjustmentLine adjustment={adjustment} />
            </p>
          </ConfirmButton>
        </p>
      ))}
    </Fold>
  );
}
