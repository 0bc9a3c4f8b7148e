import type { ReactNode } from 'react';
import type { StageView } from '#api/stages.ts';
import { LIMITS } from '#core/limits.ts';
import { RANGES } from '#core/match/settings.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { FORMAT_NAMES, type FormatName } from '#core/ranking/stages.ts';
import { rankedBy } from '#core/ranking/standings.ts';
import { request, useAction } from '../../client/api.ts';
import { useContest } from '../../contest/contest.ts';
import { FORMAT_WORDS } from '../../contest/formats.ts';
import { useGame } from '../../contest/game.ts';
import { nameOf } from '../../contest/stages.ts';
import { useTimeZone } from '../../contest/time.ts';
import { FIELDS } from '../../language/fields.ts';
import { t } from '../../language/language.ts';
import { Dialog } from '../../parts/Confirm.tsx';
import { type Edits, useEdits } from '../../parts/edits.ts';
import { Input } from '../../parts/Input.tsx';
import { Failure, submitTo } from '../../parts/parts.tsx';
import { type Option, Select } from '../../parts/Select.tsx';
import { saveZone } from '../settings/clock.ts';
import { changeOf, freeKey, settingsOfNew, valuesOf } from './values.ts';

/** Changes a stage, or adds one. */
export function StageDialog({ stage, onClose }: { stage?: StageView; onClose(): void }): ReactNode {
  const contest = useContest();
  const { slug, stages } = contest;
  const zone = useTimeZone();
  const settings = stage
    ? (stages.find(({ key }) => key === stage.key) ?? stage).settings
    : settingsOfNew(stages);
  const edits = useEdits(valuesOf(stage, settings, zone));
  const { values, changed } = edits;
  const format = values.format as FormatName;
  const { parameters = {} } = FORMATS[format];
  const save = useAction(async () => {
    const body = changeOf(values, changed, settings);
    if (body.startsAt || body.deadline) await saveZone(contest, zone);
    return stage
      ? request('PATCH /contests/:slug/stages/:key', { slug, key: stage.key, body })
      : request('POST /contests/:slug/stages', {
          slug,
          body: { settings, ...body, key: freeKey(stages), name: String(values.name), format },
        });
  });
  const select = (name: 'format' | 'from', options: Option[]): ReactNode => (
    <Select
      label={FIELDS[name]}
      name={name}
      value={String(values[name])}
      options={options}
      onChange={(value) => edits.set(name, value)}
    />
  );
  const others = stages.filter(({ key }) => key !== stage?.key);
  const teams = { type: 'number', min: 1, max: LIMITS.teamsPerContest };
  return (
    <Dialog title={stage ? t('Change {name}', { name: nameOf(stage) }) : t('Add a stage')} onClose={onClose}>
      <form onSubmit={submitTo(() => save.mutate(undefined, { onSuccess: onClose }))}>
        <div className="settings">
          <Input edits={edits} name="name" required maxLength={LIMITS.nameLength} />
          {select(
            'format',
            FORMAT_NAMES.map((name) => [name, FORMAT_WORDS[name].name]),
          )}
          <p className="hint text">{FORMAT_WORDS[format].idea}</p>
          {parameters.rounds && (
            <Input edits={edits} name="rounds" {...teams} {...needs(parameters.rounds, FIELDS.rounds)} />
          )}
          {parameters.matches && (
            <Input
              edits={edits}
              name="matches"
              type="number"
              min={1}
              max={LIMITS.matchesPerTournament}
              {...needs(parameters.matches, FIELDS.matches)}
            />
          )}
          {select('from', [
            ['', t('The whole contest')],
            ...others.map((each): Option => [each.key, nameOf(each)]),
          ])}
          {values.from !== '' && <Input edits={edits} name="top" {...teams} required />}
          <Input edits={edits} name="weight" type="number" min={0} max={1000} step="any" required />
        </div>
        <p className="hint">
          {t('These two times are optional, and are in the time zone {zone}.', { zone })}
        </p>
        <div className="settings">
          <Input edits={edits} name="startsAt" type="datetime-local" />
          <Input edits={edits} name="deadline" label={t('It ignores uploads after')} type="datetime-local" />
        </div>
        <OwnSettings edits={edits} format={format} />
        <Failure error={save.error} />
        <div className="row end">
          <button type="button" onClick={onClose}>
            {t('Go back')}
          </button>
          <button type="submit" className="primary" disabled={save.isPending}>
            {t('Save the stage')}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

function needs(need: 'optional' | 'required', field: string): { label: string; required?: true } {
  return need === 'required'
    ? { label: field, required: true }
    : { label: t('{field} (optional)', { field }) };
}

function OwnSettings({ edits, format }: { edits: Edits; format: FormatName }): ReactNode {
  const { settings } = useContest();
  const range = useGame().data?.seats;
  const seats = Number(edits.values.seats) || settings.seats;
  const hasDraws = FORMATS[format].isBalanced && rankedBy({ ...settings, seats }) === 'wins';
  const number = (
    name: Exclude<keyof typeof RANGES, 'uploadMb'> | 'drawWorth',
    limits: object,
  ): ReactNode => (
    <Input edits={edits} name={name} type="number" placeholder={String(settings[name])} {...limits} />
  );
  return (
    <>
      <p className="hint">{t('Leave a setting empty to use the contest’s.')}</p>
      <div className="settings">
        {!FORMATS[format].parameters?.matches && number('matchesPerPairing', RANGES.matchesPerPairing)}
        {number('moveMs', RANGES.moveMs)}
        {number('maxTurns', RANGES.maxTurns)}
        {range && range.min < range.max && number('seats', { min: range.min, max: range.max })}
        {hasDraws && number('drawWorth', { min: 0, max: 1, step: 'any' })}
        <Input edits={edits} name="pointsByRank" placeholder={settings.pointsByRank?.join(' ')} />
        {settings.pointsByRank === null && edits.values.pointsByRank === '' && (
          <Input
            edits={edits}
            name="topPoints"
            type="number"
            min={1}
            placeholder={settings.topPoints?.toString()}
          />
        )}
      </div>
    </>
  );
}
