import { type ReactNode, useState } from 'react';
import type { TeamState } from '#api/organizing.ts';
import type { Sent } from '#api/routes.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { t } from '../../language/language.ts';
import { ConfirmButton, Dialog } from '../../parts/Confirm.tsx';
import { useEdits } from '../../parts/edits.ts';
import { Input } from '../../parts/Input.tsx';
import { Failure, lastError, submitTo } from '../../parts/parts.tsx';
import { SecretLink } from '../../team/SecretLink.tsx';
import { Disqualify } from './Disqualify.tsx';
import { TeamAdjustments } from './TeamAdjustments.tsx';
import { TeamExtension } from './TeamExtension.tsx';
import { TeamUploads } from './TeamUploads.tsx';

export function TeamDialog({ team, onClose }: { team: TeamState; onClose(): void }): ReactNode {
  const change = useAction((changes: Sent<'PATCH /teams/:id', 'body'>) =>
    request('PATCH /teams/:id', { id: team.id, body: changes }),
  );
  const reissue = useAction(() => request('POST /teams/:id/token', { id: team.id }));
  const save = (changes: Sent<'PATCH /teams/:id', 'body'>): void =>
    change.mutate(changes, { onSuccess: onClose });
  const edits = useEdits({ name: team.name, number: String(team.number) });
  const { name, number }: { name?: string; number?: string } = edits.changed;
  const { confirmsTeams } = useContest();
  const [isDisqualifying, setDisqualifying] = useState(false);
  return (
    <Dialog title={team.name} onClose={onClose}>
      <form
        className="field"
        onSubmit={submitTo(() => save({ name, number: number ? Number(number) : undefined }))}
      >
        <Input edits={edits} name="name" label={t('Team name')} required />
        <Input edits={edits} name="number" type="number" min={0} required />
        <button type="submit" className="primary">
          {t('Save')}
        </button>
      </form>
      <Failure error={lastError(change, reissue)} />
      <ul className="history">
        {confirmsTeams && !team.confirmed && (
          <li>
            <button type="button" onClick={() => save({ confirmed: true })}>
              {t('Confirm the team')}
            </button>
            <p className="hint">{t('It signed itself up, and plays for points only once you confirm it.')}</p>
          </li>
        )}
        <li>
          <ConfirmButton
            label={t('Make a new link')}
            disabled={reissue.isPending}
            title={t('Make a new link for {name}?', { name: team.name })}
            verb={t('Replace the link')}
            onConfirm={() => reissue.mutate()}
          >
            <p>
              {t('The old link and the printed cards stop working, and the team is signed out everywhere.')}{' '}
              {t('This cannot be undone.')}
            </p>
          </ConfirmButton>
          <p className="hint">{t('For a team that has lost its link, or has shared it by mistake.')}</p>
          {reissue.data && (
            <SecretLink key={reissue.data.token} holder={reissue.data}>
              {t('Give this link to the team. It is not shown again.')}
            </SecretLink>
          )}
        </li>
        <li>
          <TeamExtension team={team} />
        </li>
        <li>
          <TeamAdjustments team={team} />
        </li>
        <li>
          <button type="button" onClick={() => save({ withdrawn: !team.withdrawn })}>
            {team.withdrawn ? t('Reinstate the team') : t('Withdraw the team')}
          </button>
          <p className="hint">
            {t(
              'A withdrawn team cannot upload, and does not play in later tournaments. It stays in those that have already started.',
            )}
          </p>
        </li>
        <li>
          <button type="button" onClick={() => setDisqualifying(true)}>
            {team.disqualified === null ? t('Disqualify the team') : t('Undo the disqualification')}
          </button>
          <p className="hint">
            {team.disqualified === null
              ? t(
                  'A disqualified team has no rank and no points, even in a finished tournament. You see what would change first.',
                )
              : t('Reason: {reason}', { reason: team.disqualified })}
          </p>
        </li>
        {team.uploads > 0 && (
          <li>
            <TeamUploads team={team} />
          </li>
        )}
      </ul>
      <form method="dialog" className="row end">
        <button type="submit">{t('Close')}</button>
      </form>
      {isDisqualifying && <Disqualify team={team} onDone={onClose} onClose={() => setDisqualifying(false)} />}
    </Dialog>
  );
}
