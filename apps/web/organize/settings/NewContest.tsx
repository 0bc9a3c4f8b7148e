import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { GameSummary } from '#api/games.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { OWN_TIME_ZONE } from '../../contest/time.ts';
import { t, translateText } from '../../language/language.ts';
import { useEdits } from '../../parts/edits.ts';
import { Fold } from '../../parts/Fold.tsx';
import { LATEST_TIME } from '../../parts/Input.tsx';
import { Loaded, submitTo } from '../../parts/parts.tsx';
import { Select } from '../../parts/Select.tsx';
import { Save } from './Save.tsx';
import { SettingsFields } from './SettingsFields.tsx';
import { settingsOf, valuesOf } from './values.ts';

export function NewContest({ isFirst = false }: { isFirst?: boolean }): ReactNode {
  return (
    <Fold
      title={isFirst ? t('Make a contest') : t('Make another contest, for any game')}
      opensAtOnce={isFirst}
    >
      <Loaded query={useApi('GET /games', {})}>{({ games }) => <Form games={games} />}</Loaded>
    </Fold>
  );
}

function Form({ games }: { games: GameSummary[] }): ReactNode {
  const navigate = useNavigate();
  const [id, setId] = useState('walle');
  const game = games.find((each) => each.id === id) ?? games[0];
  const edits = useEdits(valuesOf(game));
  const chooseGame = (chosen: string): void => {
    setId(chosen);
    edits.forget(edits.values);
  };
  const create = useAction(async (form: FormData) => {
    const wanted = {
      name: String(form.get('name')),
      slug: String(form.get('slug')),
      game: game.id,
      settings: settingsOf(game, edits.values),
      timeZone: OWN_TIME_ZONE,
      opening: String(form.get('opening')) || null,
    };
    const { slug } = await request('POST /contests', { body: wanted });
    await navigate(`/c/${slug}/organize/teams`);
  });
  return (
    <form onSubmit={submitTo(create.mutate)} onChange={create.reset}>
      <div className="settings">
        <label>
          {t('Contest name')}
          <input name="name" required />
        </label>
        <label>
          {t('Short name, for its address')}
          <input name="slug" required placeholder={t('spring-cup')} />
        </label>
        <Select
          label={t('Game')}
          value={game.id}
          options={games.map((each) => [each.id, translateText(each.name)])}
          onChange={chooseGame}
        />
        <label>
          {t('Hide the game until (optional)')}
          <input name="opening" type="datetime-local" max={LATEST_TIME} />
        </label>
      </div>
      <SettingsFields game={game} edits={edits} />
      <Save action={create} verb={t('Make the contest')} />
    </form>
  );
}
