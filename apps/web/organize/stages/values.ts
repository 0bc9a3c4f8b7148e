// A stage as a form's fields, and back.

import type { StageChange, StageView } from '#api/stages.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { FORMAT_NAMES, type FormatName } from '#core/ranking/stages.ts';
import { nameOf } from '../../contest/stages.ts';
import type { Values } from '../../parts/edits.ts';
import { onTheClock } from '../settings/clock.ts';
import { parsePoints } from '../settings/values.ts';

/** The stage's own settings that the form has. An empty one is the contest's. */
const OWN_NUMBERS = ['matchesPerPairing', 'moveMs', 'maxTurns', 'seats', 'drawWorth', 'topPoints'] as const;

/** A week that is added to a league is worth as much as the others. */
export function settingsOfNew(stages: readonly StageView[]): StageView['settings'] {
  const worths = new Set(stages.filter(({ weight }) => weight > 0).map(({ settings }) => settings.topPoints));
  const [topPoints] = worths;
  return worths.size === 1 && topPoints ? { topPoints } : {};
}

export function valuesOf(
  stage: StageView | undefined,
  settings: StageView['settings'],
  timeZone: string,
): Values {
  return {
    name: stage ? nameOf(stage) : '',
    format: stage?.format ?? FORMAT_NAMES[0],
    rounds: String(stage?.rounds ?? ''),
    matches: String(stage?.matches ?? ''),
    from: stage?.from?.stage ?? '',
    top: String(stage?.from?.top ?? 8),
    weight: String(stage?.weight ?? 1),
    startsAt: onTheClock(stage?.startsAt ?? null, timeZone),
    deadline: onTheClock(stage?.deadline ?? null, timeZone),
    pointsByRank: settings.pointsByRank?.join(' ') ?? '',
    ...Object.fromEntries(OWN_NUMBERS.map((name) => [name, String(settings[name] ?? '')])),
  };
}

/** Only what these changes touch, so that another organizer's changes stay. */
export function changeOf(values: Values, changed: Values, current: StageView['settings']): StageChange {
  const has = (...names: string[]): boolean => names.some((name) => name in changed);
  const numberIn = (name: string): number | undefined =>
    values[name] === '' ? undefined : Number(values[name]);
  const format = values.format as FormatName;
  return {
    ...(has('name') && { name: String(values.name) }),
    ...(has('format', 'rounds', 'matches') && {
      format,
      rounds: (FORMATS[format].parameters?.rounds && numberIn('rounds')) || null,
      matches: (FORMATS[format].parameters?.matches && numberIn('matches')) || null,
    }),
    ...(has('from', 'top') && {
      from: values.from === '' ? null : { stage: String(values.from), top: Number(values.top) },
    }),
    ...(has('weight') && { weight: Number(values.weight) }),
    ...(has('startsAt') && { startsAt: String(values.startsAt) || null }),
    ...(has('deadline') && { deadline: String(values.deadline) || null }),
    ...(has('pointsByRank', ...OWN_NUMBERS) && {
      settings: {
        ...current,
        ...Object.fromEntries(OWN_NUMBERS.filter((name) => has(name)).map((name) => [name, numberIn(name)])),
        ...(has('pointsByRank') && {
          pointsByRank: parsePoints(String(values.pointsByRank).trim()) ?? undefined,
        }),
      },
    }),
  };
}

/** The first key of the form `stage-3` that is free. */
export function freeKey(stages: readonly StageView[]): string {
  let number = stages.length + 1;
  while (stages.some(({ key }) => key === `stage-${number}`)) number++;
  return `stage-${number}`;
}
