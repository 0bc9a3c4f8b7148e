import { type ReactNode, useState } from 'react';
import type { GameSummary } from '#api/games.ts';
import { request, useAction, useApi } from '../../client/api.ts';
import { OWN_TIME_ZONE } from '../../contest/time.ts';
import { t, translateText } from '../../language/language.ts';
import { useOpenAfterAnswer } from '../../parts/address.ts';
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
  const navigate = useOpenAfterAnswer();
  const [id, setId] = useState('walle');
  const game = games.find((each) => each.id === id) ?? games[0];
  const edits = useEdits(valuesOf(game));
  const chooseGame = (chosen: string): void => {
    setId(chosen);
    edits.forget(edits.values);
  };
  const { contests = [] } = useApi('GET /contests', {}).data ?? {};
  const [copyOf, setCopyOf] = useState('');
  const original = contests.find(({ slug }) => slug === copyOf);
  const isHidden = new Date(original?.schedule.opening ?? 0) > new Date();
  const create = useAction(async (form: FormData) => {
    const opening = String(form.get('opening')) || undefined;
    const body = {
      name: String(form.get('name')),
      slug: String(form.get('slug')),
      opening,
      ...(copyOf === ''
        ? { game: game.id, settings: settingsOf(game, edits.values), timeZone: OWN_TIME_ZONE }
        : { copyOf }),
    };
    const { slug } = await request('POST /contests', { body });
    if (copyOf === '') return navigate(`/c/${slug}/organize/teams`);
    // A copy has no times yet.
    const hasReferences =
      original !== undefined && 'references' in original && original.references.length > 0;
    await navigate(`/c/${slug}/organize/settings`, { state: { hasReferences } });
  });
  return (
    <form onSubmit={submitTo(create.mutate)}>
      <div className="settings">
        <label>
          {t('Contest name')}
          <input name="name" required />
        </label>
        <label>
          {t('Short name, for its address')}
          <input name="slug" required placeholder={t('spring-cup')} />
        </label>
        {contests.length > 0 && (
          <Select
            label={t('Start from')}
            value={copyOf}
            options={[
              ['', t('The usual settings')],
              ...contests.map(
                ({ slug, name }) => [slug, t('A copy of {name} ({slug})', { name, slug })] as const,
              ),
            ]}
            onChange={setCopyOf}
          />
        )}
        {copyOf === '' && (
          <Select
            label={t('Game')}
            value={game.id}
            options={games.map((each) => [each.id, translateText(each.name)])}
            onChange={chooseGame}
          />
        )}
        <label>
          {isHidden ? t('The game is hidden until') : t('Hide the game until (optional)')}
          <input name="opening" type="datetime-local" max={LATEST_TIME} required={isHidden} />
        </label>
      </div>
      {original === undefined ? (
        <SettingsFields game={game} edits={edits} />
      ) : (
        <p className="hint">
          {t(
            'The copy has the same game, settings, stages and references, and no teams, times or results. Its time zone is {zone}.',
            { zone: original.schedule.timeZone },
          )}
        </p>
      )}
      <Save action={create} verb={t('Make the contest')} />
    </form>
  );
}
