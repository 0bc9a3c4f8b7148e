import type { ReactNode } from 'react';
import type { GameSummary } from '#api/games.ts';
import { changeContest, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { useGame } from '../../contest/game.ts';
import { nameOf } from '../../contest/stages.ts';
import { t } from '../../language/language.ts';
import { useEdits, type Values } from '../../parts/edits.ts';
import { Input } from '../../parts/Input.tsx';
import { Card, Loaded, submitTo } from '../../parts/parts.tsx';
import { targetsOf } from '../../rules/stage-rules.tsx';
import { Stages } from '../stages/Stages.tsx';
import { CoOrganizers } from './CoOrganizers.tsx';
import { Erasure } from './Erasure.tsx';
import { NewContest } from './NewContest.tsx';
import { References } from './References.tsx';
import { Save } from './Save.tsx';
import { Schedule } from './Schedule.tsx';
import { SettingsFields } from './SettingsFields.tsx';
import { settingsOf, valuesOf } from './values.ts';

export function SettingsPage(): ReactNode {
  const { slug } = useContest();
  return (
    <div key={slug}>
      <Schedule />
      <Card title={t('This contest')}>
        <p className="hint">
          {t(
            'A tournament keeps the settings that it started with. Accepted uploads are not checked again. The practice ladder starts again if you change the game’s rules, the time for a move, the number of turns, or whether it uses openings.',
          )}
        </p>
        <Loaded query={useGame()}>{(game) => <Form game={game} />}</Loaded>
      </Card>
      <Stages />
      <References />
      <CoOrganizers />
      <NewContest />
      <Erasure />
    </div>
  );
}

function Form({ game }: { game: GameSummary }): ReactNode {
  const { slug, name, confirmsTeams, settings } = useContest();
  const edits = useEdits({ name, confirmsTeams, ...valuesOf(game, settings) });
  const save = useAction(async (changed: Values) =>
    changeContest(slug, {
      name: changed.name as string | undefined,
      confirmsTeams: changed.confirmsTeams as boolean | undefined,
      settings: settingsOf(game, changed, edits.values),
    }),
  );
  return (
    <form
      onSubmit={submitTo(() => save.mutate(edits.changed, { onSuccess: () => edits.forget(edits.values) }))}
    >
      <div className="settings">
        <Input edits={edits} name="name" label={t('Contest name')} required />
      </div>
      <Input edits={edits} name="confirmsTeams" />
      <SettingsFields game={game} edits={edits} />
      <WhatGivesPoints />
      <Save action={save} changed={edits.changed} verb={t('Save the settings')} />
    </form>
  );
}

/** Where references give points, it says which stages still give them by rank. */
function WhatGivesPoints(): ReactNode {
  const { settings, stages } = useContest();
  const scoring = stages.filter(({ weight }) => weight > 0);
  const byRank = scoring.filter((stage) => targetsOf(stage, settings) === null);
  if (!settings.pointsByReference && byRank.length === scoring.length) return null;
  return (
    <p className="notice">
      {byRank.length === 0
        ? t('Your references give the points, so the points by rank are not used.')
        : t('These stages give points by rank, and not by your references: {stages}.', {
            stages: byRank.map(nameOf).join(', '),
          })}
    </p>
  );
}
