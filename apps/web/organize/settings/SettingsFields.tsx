import type { ReactNode } from 'react';
import type { GameSummary } from '#core/api.ts';
import { CONTEST_DEFAULTS, type ContestSettings, DEFAULT_MOVE_MS, RANGES } from '#core/settings.ts';
import { t, told } from '../../language/language.ts';

type Field = GameSummary['settings'][number];

const NUMBERS = [
  ['moveMs', t('A decision, in ms')],
  ['maxTurns', t('Turns in a match')],
  ['matchesPerPairing', t('Matches in a pairing')],
] as const;
const SWITCHES = [
  ['pairedOpenings', t('Start from random openings, each played from both seats')],
  ['search', t('joute/search may be imported')],
  ['practice', t('Play a practice ladder, and compare each upload with the last')],
] as const;

/** With no `current`, the challenge's defaults. */
export function SettingsFields({
  game,
  current,
}: {
  game: GameSummary;
  current?: ContestSettings;
}): ReactNode {
  const shown = current ?? { ...CONTEST_DEFAULTS, moveMs: DEFAULT_MOVE_MS, maxTurns: game.maxTurns };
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
