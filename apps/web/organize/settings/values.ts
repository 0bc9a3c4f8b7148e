// A contest's settings as a form's fields, and back.

import type { GameSummary } from '#api/games.ts';
import type { ChosenSettings } from '#api/settings.ts';
import { ALLOWED_IDS, DEFAULT_LANGUAGE } from '#core/languages.ts';
import { CONTEST_DEFAULTS, type ContestSettings, DEFAULT_MOVE_MS } from '#core/match/settings.ts';
import { t } from '../../language/language.ts';
import type { Values } from '../../parts/edits.ts';

const NUMBERS = ['seats', 'moveMs', 'maxTurns', 'matchesPerPairing', 'uploadMb'] as const;

/** The number of seats is a field only if the game offers a choice. */
export function numbersOf({ seats }: GameSummary): readonly (typeof NUMBERS)[number][] {
  return NUMBERS.filter((name) => name !== 'seats' || seats.min < seats.max);
}

export const ruleField = (name: string): string => `rule.${name}`;

/** Gives a form's fields. With no `settings`, it gives the values that are advised for a new contest. */
export function valuesOf(game: GameSummary, settings?: ContestSettings): Values {
  const shown = settings ?? {
    ...CONTEST_DEFAULTS,
    moveMs: DEFAULT_MOVE_MS,
    maxTurns: game.maxTurns,
    seats: game.seats.default,
  };
  const { openings, search, practice, coach, pointsByRank } = shown;
  const rules = game.settings.map(({ name, default: standard }) => {
    const value = settings?.rules[name] ?? standard;
    return [ruleField(name), typeof value === 'number' ? String(value) : value];
  });
  return {
    ...Object.fromEntries([...numbersOf(game).map((name) => [name, String(shown[name])]), ...rules]),
    ...{ openings, search, practice, coach, pointsByRank: pointsByRank?.join(' ') ?? '' },
    python: (settings ?? CONTEST_DEFAULTS).languages.includes('python'),
    webassembly: (settings ?? CONTEST_DEFAULTS).languages.includes('webassembly'),
    pythonMoveMs: String(settings?.languageMoveMs?.python ?? ''),
  };
}

/** The settings that these fields stand for, and no others. `shown` has the whole form, for a setting that several fields make. */
export function settingsOf(game: GameSummary, values: Values, shown = values): ChosenSettings {
  const { openings, search, practice, coach } = values as ChosenSettings;
  const { pointsByRank, pythonMoveMs } = values;
  const rules = game.settings
    .filter(({ name }) => ruleField(name) in values)
    .map(({ name, type }) => [
      name,
      type === 'integer' ? Number(values[ruleField(name)]) : values[ruleField(name)],
    ]);
  return {
    ...Object.fromEntries(
      NUMBERS.filter((name) => name in values).map((name) => [name, Number(values[name])]),
    ),
    ...{ openings, search, practice, coach, rules: Object.fromEntries(rules) },
    ...(ALLOWED_IDS.some((id) => id in values) && {
      languages: ALLOWED_IDS.filter((id) => id === DEFAULT_LANGUAGE || shown[id]),
    }),
    ...(pythonMoveMs !== undefined && {
      languageMoveMs: pythonMoveMs === '' ? {} : { python: Number(pythonMoveMs) },
    }),
    pointsByRank: pointsByRank === undefined ? undefined : parsePoints(String(pointsByRank).trim()),
  };
}

export function parsePoints(text: string): number[] | null {
  if (text === '') return null;
  // `8,5` may be two ranks or eight and a half, so a comma counts only before a space.
  const points = text
    .split(/[,;]?\s+|;/)
    .map((figure) => (/^\d+(\.\d+)?$/.test(figure) ? Number(figure) : Number.NaN));
  if (points.some(Number.isNaN))
    throw new Error(t('Write the points with spaces between them, and a dot for decimals: 8 6.5 4 1.'));
  return points;
}
