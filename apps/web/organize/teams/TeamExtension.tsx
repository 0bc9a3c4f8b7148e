import type { ReactNode } from 'react';
import type { TeamState } from '#api/organizing.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { describeCannotWait } from '../../contest/extension.ts';
import { formatMoment, useTimeZone } from '../../contest/time.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton } from '../../parts/Confirm.tsx';
import { useEdits } from '../../parts/edits.ts';
import { Fold } from '../../parts/Fold.tsx';
import { Input } from '../../parts/Input.tsx';
import { Failure, submitTo } from '../../parts/parts.tsx';
import { useOverview } from '../OrganizeLayout.tsx';
import { onTheClock, saveZone } from '../settings/clock.ts';

/** Gives a team a later deadline, and then says which stages cannot wait for it. */
export function TeamExtension({ team: { id, deadline } }: { team: TeamState }): ReactNode {
  const contest = useContest();
  const timeZone = useTimeZone();
  const edits = useEdits({ deadline: onTheClock(deadline, timeZone) });
  const save = useAction(async (time: string | null) => {
    if (time !== null) await saveZone(contest, timeZone);
    await request('PATCH /teams/:id', { id, body: { deadline: time } });
  });
  const saveAs = (time: string | null): void =>
    save.mutate(time, { onSuccess: () => edits.forget(edits.values) });
  return (
    <Fold title={t('Give it more time')} opensAtOnce={deadline !== null} isCard={false}>
      <form className="field" onSubmit={submitTo(() => saveAs(String(edits.values.deadline)))}>
        <Input
          edits={edits}
          name="deadline"
          label={t('Its own deadline ({zone})', { zone: timeZone })}
          type="datetime-local"
          required
        />
        <button type="submit" disabled={save.isPending}>
          {t('Give the extension')}
        </button>
        {deadline !== null && (
          <ConfirmButton
            label={t('Remove the extension')}
            disabled={save.isPending}
            title={t('Remove this extension?')}
            verb={t('Remove it')}
            onConfirm={() => saveAs(null)}
          >
            <p>
              {t(
                'The team keeps its uploads. But from its next start, a stage with a deadline of its own leaves out those that came after that deadline.',
              )}
            </p>
          </ConfirmButton>
        )}
      </form>
      <Failure error={save.error} />
      <div role="status">{deadline !== null && <Consequences teamId={id} />}</div>
      <p className="hint">
        {t(
          'For this team, it replaces every earlier deadline, of the contest or of a stage. It never delays a start. Only the team and the organizers see it.',
        )}
      </p>
    </Fold>
  );
}

function Consequences({ teamId }: { teamId: number }): ReactNode {
  const timeZone = useTimeZone();
  const extension = useOverview().extensions.find(({ team }) => team.id === teamId);
  if (extension === undefined)
    return <p className="notice">{t('This team plays in no new tournament, whatever its deadline.')}</p>;
  if (!extension.isInForce)
    return <p className="notice">{t('Every team now has as long, so this changes nothing.')}</p>;
  const time = formatMoment(extension.deadline, timeZone);
  const warnings = describeCannotWait(extension, timeZone);
  return (
    <p className={warnings.length > 0 ? 'notice gold' : 'notice good'}>
      <strong>{warnings.join(' ')}</strong>{' '}
      {t('For its uploads until {time} to play in a stage, start that stage at that time or later.', {
        time,
      })}
    </p>
  );
}
