// The organizer's answer for the teams that signed themselves up: each is confirmed, or else withdrawn.

import { type ReactNode, useState } from 'react';
import type { TeamView } from '#api/teams.ts';
import { request } from '../../client/api.ts';
import { t } from '../../language/language.ts';
import { Box } from '../../parts/Input.tsx';

export type Confirmation = Record<'confirm' | 'withdraw', number[]>;

interface List {
  readonly teams: readonly TeamView[];
  readonly answer: Confirmation;
  setUnticked(ids: number[]): void;
}

/** The list never grows once it is on screen, so that nobody confirms a team that slipped in just before the press. */
export function useConfirmation(unconfirmed: readonly TeamView[]): List {
  const [listed] = useState(() => new Set(unconfirmed.map(({ id }) => id)));
  const [unticked, setUnticked] = useState<number[]>([]);
  const teams = unconfirmed.filter(({ id }) => listed.has(id));
  const ids = teams.map(({ id }) => id);
  const answer = {
    confirm: ids.filter((id) => !unticked.includes(id)),
    withdraw: ids.filter((id) => unticked.includes(id)),
  };
  return { teams, answer, setUnticked };
}

export async function sendConfirmation(slug: string, body: Confirmation): Promise<void> {
  if (body.confirm.length + body.withdraw.length > 0)
    await request('POST /contests/:slug/teams/confirm', { slug, body });
}

export function TeamsToConfirm({ list: { teams, answer, setUnticked } }: { list: List }): ReactNode {
  const { confirm, withdraw } = answer;
  if (teams.length === 0) return null;
  return (
    <fieldset>
      <legend>{t('Teams that signed themselves up')}</legend>
      <p className="hint">
        {t(
          'An extra team can change the others’ points. Untick any that you do not know: it will be withdrawn.',
        )}
      </p>
      <div className="team-list">
        {teams.map(({ id, number, name }) => (
          <Box
            key={id}
            checked={confirm.includes(id)}
            onChange={(checked) =>
              setUnticked(checked ? withdraw.filter((each) => each !== id) : [...withdraw, id])
            }
          >
            <span>
              {number} · <bdi>{name}</bdi>
            </span>
          </Box>
        ))}
      </div>
      <p className="row">
        {teams.length > 1 && (
          <button
            type="button"
            className="small"
            onClick={() => setUnticked(confirm.length > 0 ? teams.map(({ id }) => id) : [])}
          >
            {confirm.length > 0 ? t('Untick all') : t('Tick all')}
          </button>
        )}
        <strong role="status">
          {withdraw.length > 0 &&
            t('{count, plural, one {# team} other {# teams}} will be withdrawn.', { count: withdraw.length })}
        </strong>
      </p>
    </fieldset>
  );
}
