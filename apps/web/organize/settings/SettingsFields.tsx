import type { ReactNode } from 'react';
import type { GameSummary } from '#core/api.ts';
import {
  CONTEST_DEFAULTS,
  type ContestSettings,
  DEFAULT_MOVE_MS,
  OPENING_RULES,
  type OpeningRule,
  RANGES,
} from '#core/settings.ts';
import { t, told } from '../../language/language.ts';

type Field = GameSummary['settings'][number];

const NUMBERS = [
  ['moveMs', t('A decision, in ms')],
  ['maxTurns', t('Turns in a match')],
  ['matchesPerPairing', t('Matches in a pairing')],
] as const;
const SWITCHES = [
  ['search', t('joute/search may be imported')],
  ['practice', t('Play a practice ladder, and compare each upload with the last')],
] as const;

const OPENINGS: Record<OpeningRule, string> = {
  mixed: t(
    'Two matches of a pairing from the standard start, and the others after a few random moves (advised)',
  ),
  none: t(
    'Every match from the standard start. Strategies that use no chance then repeat the same two matches',
  ),
  paired: t('Every match after a few random moves'),
};

/** With no `current`, what is advised for a new contest. */
export function SettingsFields({
  game,
  current,
}: {
  game: GameSummary;
  current?: ContestSettings;
}): ReactNode {
  const shown = current ?? {
    ...CONTEST_DEFAULTS,
    openings: 'mixed',
    moveMs: DEFAULT_MOVE_MS,
    maxTurns: game.maxTurns,
  };
  return (
    <>
      <div className="settings">
        {NUMBERS.map(([name, label]) => (
          <Input key={name} field={{ name, label, type: 'integer', default: shown[name], ...RANGES[name] }} />
        ))}
        {game.settings.map((field) => (
          <Input
            key={field.name}
            field={
              {
                ...field,
                name: `rule.${field.name}`,
                label: told(field.label),
                default: current?.rules[field.name] ?? field.default,
              } as Field
            }
          />
        ))}
        <label className="text">
          {t(
            'Points by rank, such as “8 6 4 2 1”. The last figure goes to all lower ranks. Empty keeps the challenge’s formula.',
          )}
          <input name="pointsByRank" defaultValue={shown.pointsByRank?.join(' ')} />
        </label>
      </div>
      <fieldset>
        <legend>{t('How matches start')}</legend>
        {OPENING_RULES.map((rule) => (
          <label key={rule} className="boolean">
            <input name="openings" type="radio" value={rule} defaultChecked={rule === shown.openings} />
            {OPENINGS[rule]}
          </label>
        ))}
      </fieldset>
      {SWITCHES.map(([name, label]) => (
        <Input key={name} field={{ name, label, type: 'boolean', default: shown[name] }} />
      ))}
    </>
  );
}

function Input({ field }: { field: Field }): ReactNode {
  if (field.type === 'boolean') {
    return (
      <label className="boolean">
        <input name={field.name} type="checkbox" defaultChecked={field.default} />
        {field.label}
      </label>
    );
  }
  const limits = field.type === 'integer' && {
    type: 'number',
    min: field.min,
    max: field.max,
    required: true,
  };
  return (
    <label className={field.type}>
      {field.label}
      <input name={field.name} defaultValue={field.default} {...limits} />
    </label>
  );
}

export function readSettings(form: FormData, rules: Field[]): object {
  const read = (name: string, type: Field['type']): unknown =>
    type === 'boolean' ? form.has(name) : type === 'integer' ? Number(form.get(name)) : form.get(name);
  return {
    ...Object.fromEntries([
      ...NUMBERS.map(([name]) => [name, read(name, 'integer')]),
      ...SWITCHES.map(([name]) => [name, read(name, 'boolean')]),
    ]),
    openings: form.get('openings'),
    rules: Object.fromEntries(rules.map(({ name, type }) => [name, read(`rule.${name}`, type)])),
    pointsByRank: parsePoints(String(form.get('pointsByRank')).trim()),
  };
}

function parsePoints(text: string): number[] | null {
  if (text === '') return null;
  // `8,5` may be two ranks or eight and a half, so a comma counts only before a space.
  const points = text
    .split(/[,;]?\s+|;/)
    .map((figure) => (/^\d+(\.\d+)?$/.test(figure) ? Number(figure) : Number.NaN));
  if (points.some(Number.isNaN))
    throw new Error(t('Write the points with spaces between them, and a dot for decimals: 8 6.5 4 1.'));
  return points;
}
