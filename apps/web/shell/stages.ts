// What the site calls stages and formats.
import type { PublicContest } from '#api/contests.ts';
import type { StageView } from '#api/stages.ts';
import { type Day, dayOf as dayOfStage, WEEKEND } from '#api/weekend.ts';
import type { FormatName } from '#core/ranking/stages.ts';
import { t } from '../language/language.ts';

const DAYS: Record<Day, string> = { friday: t('Friday'), saturday: t('Saturday') };
const TITLES: Record<Day, string> = { friday: t('Friday tournament'), saturday: t('Saturday final') };

/** A stage, or a tournament, whose `kind` is its stage's key. */
type Named = { name: string } & ({ key: string } | { kind: string });

/** Which of the two first days it is, unless it has been renamed. */
export function dayOf(named: Named): Day | undefined {
  const stage = { key: 'key' in named ? named.key : named.kind, name: named.name };
  return dayOfStage(stage);
}

export function nameOf(named: Named): string {
  const day = dayOf(named);
  return day === undefined ? named.name : DAYS[day];
}

export function titleOf(named: Named): string {
  const day = dayOf(named);
  return day === undefined ? named.name : TITLES[day];
}

/** Whether a contest has just Friday and Saturday, as it began. Its pages then say nothing of stages. */
export function isHackathon({ stages }: Pick<PublicContest, 'stages'>): boolean {
  const isAsItBegan = (stage: StageView, index: number): boolean =>
    Object.entries(WEEKEND[index]).every(([field, value]) => stage[field as keyof StageView] === value) &&
    stage.from === null &&
    stage.deadline === null &&
    Object.keys(stage.settings).length === 0;
  return stages.length === WEEKEND.length && stages.every(isAsItBegan);
}

export const FORMATS: Record<FormatName, { name: string; idea: string }> = {
  'round-robin': { name: t('Round-robin'), idea: t('Every team plays every other.') },
  swiss: {
    name: t('Swiss'),
    idea: t(
      'In each round, teams with about the same results meet. Nobody is knocked out, and no two teams meet twice.',
    ),
  },
  knockout: {
    name: t('Knockout'),
    idea: t('The loser of each pairing is out. The top seeds meet the bottom seeds, and get any byes.'),
  },
  rated: {
    name: t('Rated'),
    idea: t(
      'A fixed number of matches is spent where it decides most, which is mainly on the podium. Lower ranks are less sure.',
    ),
  },
  gauntlet: {
    name: t('Gauntlet'),
    idea: t('Each team plays only the references, or the house strategies if there is no reference.'),
  },
};

/** Says who plays in a stage, and for what, in a sentence or two. */
export function describeStage({ format, from, weight }: StageView, stages: readonly StageView[]): string {
  const source = stages.find(({ key }) => key === from?.stage);
  return [
    from &&
      source &&
      t('The first {top, plural, one {team} other {# teams}} of {stage} take part.', {
        top: from.top,
        stage: nameOf(source),
      }),
    FORMATS[format].idea,
    weight === 0
      ? t('It earns no points.')
      : weight === 1
        ? t('It earns points.')
        : t('Its points count {weight, number} times.', { weight }),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Whether several stages give points, so that the contest has a ranking of its own. */
export function addsUpStages(stages: readonly StageView[]): boolean {
  return stages.filter(({ weight }) => weight > 0).length > 1;
}
