import type { ReactNode } from 'react';
import type { StageView } from '#api/stages.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { rankedBy } from '#core/ranking/standings.ts';
import { labelOf } from '../language/fields.ts';
import { rich, t, told } from '../language/language.ts';
import { describeRanking } from '../leaderboard/rankings.ts';
import { useGame } from '../match/game.ts';
import { useContest } from '../shell/contest.ts';
import { describeStage, FORMATS, nameOf } from '../shell/stages.ts';
import { formatMoment } from '../shell/time.ts';
import { OPENINGS } from './openings.ts';
import { listTargets, pointFormulas, targetsOf } from './points.tsx';

/** All that a team must know of one stage, in a contest that has stages of its own. */
export function StageRules({ stage }: { stage: StageView }): ReactNode {
  const { stages, schedule, settings: usual } = useContest();
  const ruleLabels = useGame().data?.settings ?? [];
  const { format, rounds, matches, from, deadline, weight } = stage;
  const { rules = {}, ...own } = stage.settings;
  const settings = { ...usual, ...own };
  const { moveMs, maxTurns, seats } = own;
  const differences = Object.entries({ moveMs, maxTurns, seats, ...rules })
    .filter(([, value]) => value !== undefined)
    .map(
      ([name, value]) =>
        `${labelOf(name) ?? told(ruleLabels.find((rule) => rule.name === name)?.label ?? name)} = ${value}`,
    );
  return (
    <>
      <h3>
        <bdi>{nameOf(stage)}</bdi> · {FORMATS[format].name}
      </h3>
      <ul>
        <li>
          {describeStage(stage, stages)}{' '}
          {from &&
            t(
              'They are seeded in the order of its standings. A team that has withdrawn gives its place to the next.',
            )}
          {!from && (format === 'swiss' || format === 'knockout') && t('The seeds are drawn by lot.')}
        </li>
        <li>
          {matches === null
            ? t('A pairing has {count, plural, one {# match} other {# matches}}.', {
                count: settings.matchesPerPairing,
              })
            : t('It has {count, number} matches in all.', { count: matches })}{' '}
          {rounds !== null && t('It has {count, plural, one {# round} other {# rounds}}.', { count: rounds })}{' '}
          {own.openings && OPENINGS[own.openings]}
        </li>
        {differences.length > 0 && (
          <li>{t('It has settings of its own: {settings}.', { settings: differences.join(' · ') })}</li>
        )}
        {deadline !== null && (
          <li>
            {t('Uploads that arrive after {time} do not play in it.', {
              time: formatMoment(deadline, schedule.timeZone),
            })}
          </li>
        )}
        <li>{describeRanking({ format, rankedBy: rankedBy(settings), drawWorth: settings.drawWorth })}</li>
        {weight > 0 && <li>{describePoints(stage, usual)}</li>}
      </ul>
    </>
  );
}

function describePoints(stage: StageView, usual: ContestSettings): ReactNode {
  const settings = { ...usual, ...stage.settings };
  const { pointsByRank, topPoints } = settings;
  const targets = targetsOf(stage, usual);
  if (targets !== null) {
    const points = listTargets(targets);
    return t('You earn the points of the best reference that you beat, or else 0: {points}.', { points });
  }
  if (pointsByRank !== null)
    return t(
      'The ranks earn these points, from first place down: {points}. Any lower rank earns the last figure.',
      { points: pointsByRank.join(' · ') },
    );
  const isByWins = stage.format === 'round-robin' && rankedBy(settings) === 'wins';
  return rich('First place earns {top}, and rank r of n earns {others}.', pointFormulas(isByWins, topPoints));
}
