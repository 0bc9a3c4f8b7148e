import { type FormEvent, type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { ContestView, GameSummary } from '#core/api.ts';
import type { Setting } from '#core/game.ts';
import { DEFAULT_MATCHES_PER_PAIRING, DEFAULT_MOVE_MS, RANGES } from '#core/settings.ts';
import { request, useAction, useApi } from '../api.ts';
import { Failure, Loaded } from '../shell/parts.tsx';

type Field = Setting & { name: string };

export function NewContest(): ReactNode {
  return (
    <details className="card">
      <summary>Make another contest, for any game</summary>
      <Loaded query={useApi<{ games: GameSummary[] }>('/games')}>
        {({ games }) => <Form games={games} />}
      </Loaded>
    </details>
  );
}

function Form({ games }: { games: GameSummary[] }): ReactNode {
  const navigate = useNavigate();
  const [id, setId] = useState('walle');
  const game = games.find((each) => each.id === id) ?? games[0];
  const common: Field[] = [
    {
      name: 'moveMs',
      label: 'A decision, in ms',
      type: 'integer',
      default: DEFAULT_MOVE_MS,
      ...RANGES.moveMs,
    },
    {
      name: 'maxTurns',
      label: 'Turns in a match',
      type: 'integer',
      default: game.maxTurns,
      ...RANGES.maxTurns,
    },
    {
      name: 'matchesPerPairing',
      label: 'Matches in a pairing',
      type: 'integer',
      default: DEFAULT_MATCHES_PER_PAIRING,
      ...RANGES.matchesPerPairing,
    },
    { name: 'search', label: 'joute/search may be imported', type: 'boolean', default: true },
  ];
  const create = useAction((form: FormData) => {
    const settings = { ...valuesOf(form, 'contest', common), rules: valuesOf(form, 'rule', game.settings) };
    return request<ContestView>('POST', '/contests', {
      name: form.get('name'),
      slug: form.get('slug'),
      game: game.id,
      settings,
    });
  });
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    create.mutate(new FormData(event.currentTarget), { onSuccess: ({ slug }) => navigate(`/c/${slug}`) });
  };

  return (
    <form onSubmit={submit}>
      <div className="settings">
        <label>
          Contest name
          <input name="name" required />
        </label>
        <label>
          Short name, for its address
          <input name="slug" required placeholder="spring-cup" />
        </label>
        <label>
          Game
          <select value={game.id} onChange={(event) => setId(event.target.value)}>
            {games.map((each) => (
              <option key={each.id} value={each.id}>
                {each.name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <div className="settings" key={game.id}>
        {common.map((field) => (
          <Input key={field.name} group="contest" field={field} />
        ))}
        {game.settings.map((field) => (
          <Input key={field.name} group="rule" field={field} />
        ))}
      </div>
      <button type="submit" className="primary" disabled={create.isPending}>
        Make the contest
      </button>
      <Failure error={create.error} />
    </form>
  );
}

function Input({ group, field }: { group: string; field: Field }): ReactNode {
  const attributes =
    field.type === 'boolean'
      ? { type: 'checkbox', defaultChecked: field.default }
      : {
          defaultValue: field.default,
          ...(field.type === 'integer' && { type: 'number', min: field.min, max: field.max, required: true }),
        };
  return (
    <label className={field.type}>
      {field.label}
      <input name={`${group}.${field.name}`} {...attributes} />
    </label>
  );
}

function valuesOf(form: FormData, group: string, fields: Field[]): Record<string, unknown> {
  return Object.fromEntries(
    fields.map(({ name, type }) => {
      const value = form.get(`${group}.${name}`);
      return [name, type === 'boolean' ? value !== null : type === 'integer' ? Number(value) : value];
    }),
  );
}
