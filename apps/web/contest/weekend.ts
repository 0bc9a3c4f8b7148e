// The words of the preset that every contest begins with. No other file of the site knows its days.
import type { StageView } from '#api/stages.ts';
import { dayOf, WEEKEND } from '#api/weekend.ts';
import { t } from '../language/language.ts';

const DAYS = {
  friday: {
    name: t('Friday'),
    title: t('Friday tournament'),
    starts: t('Friday starts'),
    start: t('Start Friday'),
    again: t('Run Friday again'),
  },
  saturday: {
    name: t('Saturday'),
    title: t('Saturday final'),
    starts: t('Saturday starts'),
    start: t('Start Saturday'),
    again: t('Run Saturday again'),
  },
};

export const PRESET_LABEL = t('A hackathon: a trial on Friday, and the final on Saturday');

/** Only rows that an earlier release stored have these actions. */
export const STORED_ACTIONS = {
  'start-friday': t('Started Friday'),
  'start-saturday': t('Started Saturday'),
};

export type StageWords = (typeof DAYS)[keyof typeof DAYS];

export function presetWordsOf(stage: { key: string; name: string }): StageWords | undefined {
  const day = dayOf(stage);
  return day && DAYS[day];
}

/** Says which tournament counts, if these are the preset's stages. */
export function describePreset(stages: readonly StageView[]): string | undefined {
  const isThere = ({ key, weight }: (typeof WEEKEND)[number]): boolean =>
    stages.some((stage) => dayOf(stage) === key && stage.weight === weight);
  if (stages.length !== WEEKEND.length || !WEEKEND.every(isThere)) return undefined;
  return t(
    'Friday’s tournament is only a trial run. Only Saturday’s counts. Organizers can run either again, and the latest finished Saturday is the official result.',
  );
}
