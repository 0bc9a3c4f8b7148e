// What the site says of stages.
import type { StageView } from '#api/stages.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { locale, t } from '../language/language.ts';
import { FORMAT_WORDS } from './formats.ts';
import { presetWordsOf, type StageWords } from './weekend.ts';

/** A stage, or a tournament, whose `kind` is its stage's key. */
type Named = { name: string } & ({ key: string } | { kind: string });

export function wordsOf(named: Named): StageWords {
  const { name } = named;
  return (
    presetWordsOf({ key: 'key' in named ? named.key : named.kind, name }) ?? {
      name,
      title: name,
      starts: t('{name} starts', { name }),
      start: t('Start {name}', { name }),
      again: t('Run {name} again', { name }),
    }
  );
}

export const nameOf = (named: Named): string => wordsOf(named).name;
export const titleOf = (named: Named): string => wordsOf(named).title;

/** For where the server gives only a stage's stored name. */
export function nameAmong(stages: readonly StageView[], stored: string): string {
  const stage = stages.find(({ name }) => name === stored);
  return stage ? nameOf(stage) : stored;
}

export function namesOf(stages: readonly Named[]): string {
  return new Intl.ListFormat(locale).format(stages.map(nameOf));
}

/** In every tournament all the teams meet, on the contest's own terms, and just one counts. The pages then say nothing of stages. */
export function isSimple(stages: readonly StageView[]): boolean {
  const isUsual = ({ format, from, deadline, settings }: StageView): boolean =>
    FORMATS[format].meetsEveryone === true && !from && !deadline && Object.keys(settings).length === 0;
  const weights = stages.map(({ weight }) => weight).filter(Boolean);
  return stages.every(isUsual) && weights.length === 1 && weights[0] === 1;
}

/** Says who plays in a stage, and for what, in a sentence or two. */
export function describeStage({ format, from, weight }: StageView, stages: readonly StageView[]): string {
  const source = stages.find(({ key }) => key === from?.stage);
  return [
    from && source && describeSource(source, from.top),
    FORMAT_WORDS[format].idea,
    weight === 0
      ? t('It earns no points.')
      : weight === 1
        ? t('It earns points.')
        : t('Its points count {weight, number} times.', { weight }),
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeSource(source: Named, top: number): string {
  return t('The first {top, plural, one {team} other {# teams}} of {stage} take part.', {
    top,
    stage: nameOf(source),
  });
}

/** Whether several stages give points, so that the contest has a ranking of its own. */
export function addsUpStages(stages: readonly StageView[]): boolean {
  return stages.filter(({ weight }) => weight > 0).length > 1;
}
