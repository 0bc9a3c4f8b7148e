// The sentences that say how a stage is played, ranked and rewarded. Each takes the settings that hold in that stage.
import type { ReactNode } from 'react';
import type { StageView } from '#api/stages.ts';
import type { ContestSettings, OpeningRule } from '#core/match/settings.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { BEST_POINTS, earnsTopByWins, takesPointsByReference } from '#core/ranking/points.ts';
import { rankedBy } from '#core/ranking/standings.ts';
import { FORMAT_WORDS } from '../contest/formats.ts';
import { rich, t } from '../language/language.ts';

const OPENINGS: Record<Exclude<OpeningRule, 'none'>, string> = {
  mixed: t(
    'The first two matches of a pairing begin from the standard start. The others begin after a few random moves, played for both sides.',
  ),
  paired: t('Every match begins after a few random moves, played for both sides.'),
};

export function describeOpenings({ openings, seats }: ContestSettings, hasChance: boolean): string {
  if (hasChance)
    return t(
      'All teams get the same luck, from every seat. It is drawn in secret when the tournament starts, and is never used again.',
    );
  if (openings === 'none') return t('Every match begins from the standard start.');
  if (seats !== 2)
    return t('Matches may begin after a few random moves. All teams get the same ones, from every seat.');
  return `${OPENINGS[openings]} ${t(
    'These random moves are called an opening. Each opening is played twice, with the players swapped, and all teams get the same ones. They are drawn when the tournament starts, so your strategy must be ready to take over any position.',
  )}`;
}

export function describeMatches(
  { format, matches }: StageView,
  { seats, matchesPerPairing: count }: ContestSettings,
): string {
  if (matches !== null) return t('It has {count, number} matches in all.', { count: matches });
  if (!FORMATS[format].meetsEveryone)
    return t('A pairing has {count, plural, one {# match} other {# matches}}.', { count });
  if (seats === 1)
    return t('Each strategy plays {count, plural, one {one match} other {# matches}}, alone.', { count });
  return seats === 2
    ? t(
        'Each strategy plays every other strategy {count, plural, one {once} other {# times}}. They take turns at being player 0.',
        { count },
      )
    : t(
        'A match has {seats} players. Each strategy meets every other about {count, plural, one {once} other {# times}} or more, and has every seat equally often.',
        { seats, count },
      );
}

export function describeRanking({ format }: StageView, settings: ContestSettings): string {
  const measure = { rankedBy: rankedBy(settings), drawWorth: settings.drawWorth };
  const countsWins = FORMATS[format].isBalanced && measure.rankedBy === 'wins';
  return [
    countsWins && measure.drawWorth === 0 && t('A win counts 1 and anything else 0.'),
    FORMAT_WORDS[format].ranking(measure),
    countsWins && t('If they are still level, they share a rank.'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The points that the references give in this stage, or `null` if its ranks give them. Its own points by rank come first. */
export function targetsOf(
  { format, settings: own }: StageView,
  usual: ContestSettings,
): ContestSettings['pointsByReference'] {
  const { pointsByReference = null } = { ...(!own.pointsByRank && usual), ...own };
  return takesPointsByReference(format) ? pointsByReference : null;
}

export function describePoints(stage: StageView, settings: ContestSettings): ReactNode {
  const { pointsByRank, topPoints, seats, rankBy } = settings;
  const targets = targetsOf(stage, settings);
  if (targets !== null) {
    const how =
      seats === 1
        ? t('To beat one, have a higher mean score.')
        : seats === 2 && rankBy === 'score'
          ? t('To beat one, score more in total than it does in your matches against it.')
          : t('To beat one, win more of your matches against it than it does.');
    return `${t(
      'You earn the points of the best reference that you beat, whatever your rank: {points}. If you beat none, you earn 0.',
      { points: targets.map(({ name, points }) => `${name} = ${points}`).join(' · ') },
    )} ${how}`;
  }
  if (pointsByRank !== null)
    return t(
      'The ranks earn these points, from first place down: {points}. Any lower rank earns the last figure.',
      { points: pointsByRank.join(' · ') },
    );
  // These are the formulas of `awardPoints`.
  const top = earnsTopByWins(stage.format, settings)
    ? `max(1, ceil(${BEST_POINTS} × wins / matches))`
    : BEST_POINTS;
  return rich(
    'First place earns up to {most} points, the others earn by rank, and every working strategy earns at least 1. First place earns {top}, and rank r of n earns {others}.',
    {
      most: topPoints ?? BEST_POINTS,
      top: <code>top = {topPoints ?? top}</code>,
      others: <code>max(1, round(top × (n − r + 1) / n))</code>,
    },
  );
}
