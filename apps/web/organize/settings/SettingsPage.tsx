import type { ReactNode } from 'react';
import { request, useAction } from '../../api.ts';
import { t } from '../../language/language.ts';
import { useGame } from '../../match/game.ts';
import { useContest } from '../../shell/ContestLayout.tsx';
import { Loaded, submitTo } from '../../shell/parts.tsx';
import { NewContest } from './NewContest.tsx';
import { Save } from './Save.tsx';
import { Schedule } from './Schedule.tsx';
import { readSettings, SettingsFields } from './SettingsFields.tsx';

export function SettingsPage(): ReactNode {
  const { slug, name, settings } = useContest();
  const query = useGame();
  const save = useAction(async (form: FormData) =>
    request('PATCH', `/contests/${slug}`, {
      name: form.get('name'),
      settings: readSettings(form, query.data?.settings ?? []),
    }),
  );
  return (
    <div key={slug}>
      <Schedule />
      <section className="card">
        <h2>{t('This contest')}</h2>
        <p className="hint">
          {t(
            'A tournament keeps the settings that it started with. Accepted uploads are not checked again, and a change of rules, budget, cap or openings starts the practice ladder afresh.',
          )}
        </p>
        <Loaded query={query}>
          {(game) => (
            <form onSubmit={submitTo(save.mutate)} onChange={save.reset}>
              <div className="settings">
                <label>
                  {t('Contest name')}
                  <input name="name" required defaultValue={name} />
                </label>
              </div>
              <SettingsFields game={game} current={settings} />
              <Save action={save} verb={t('Save the settings')} />
            </form>
          )}
        </Loaded>
      </section>
      <NewContest />
    </div>
  );
}
