import type { ReactNode } from 'react';
import type { ContestSettings } from '#core/match/settings.ts';
import { BEST_POINTS } from '#core/ranking/points.ts';
import { rankedBy } from '#core/ranking/standings.ts';
import { rich, t } from '../language/language.ts';
import { RANKINGS } from '../leaderboard/rankings.ts';
import { useGame } from '../match/game.ts';
import { useContest } from '../shell/contest.ts';
import { isHackathon } from '../shell/stages.ts';
import { OPENINGS } from './openings.ts';
import { listTargets, pointFormulas } from './points.tsx';
import { StageRules } from './StageRules.tsx';

export function Challenge(): ReactNode {
  const { settings, references, stages, confirmsTeams } = useContest();
  const isPlain = useGame().data?.isPlain;
  const isUsual = isHackathon({ stages }) && !settings.drawWorth;
  const Matches = isPlain ? PlainMatches : OtherMatches;
  return (
    <>
      <h2>{t('The challenge')}</h2>
      <ul>
        <Matches settings={settings} isUsual={isUsual} />
        <li>
          {t(
            'A tournament takes your newest accepted upload among those received before it starts, even if its check ends later.',
          )}
        </li>
        <li>
          {isUsual
            ? t(
                'Friday’s tournament is only a trial run. Only Saturday’s counts. Organizers can run either again, and the latest finished Saturday is the official result.†',
              )
            : t(
                'Your total is the sum of each stage’s points, times its weight. Organizers can run a stage again, and its latest finished run counts.',
              )}
        </li>
        {references.length > 0 && (
          <li>
            {t(
              'The organizers’ own strategies, called references, play too: {names}. You can practise against them. They take no rank and no points, but a win against one counts like any other.',
              { names: references.join(', ') },
            )}{' '}
            {stages.some(({ format }) => format === 'swiss' || format === 'knockout') &&
              t('They do not play in a Swiss or a knockout.')}
          </li>
        )}
        {isUsual && <li>{describePoints(settings)}</li>}
        <li>{t('A team with no accepted strategy earns 0.')}</li>
        {confirmsTeams && (
          <li>
            {t('A team that signed itself up plays for points only once an organizer has confirmed it.')}
          </li>
        )}
        <li>
          {t('A team that the organizers disqualify has no rank and no points, and the others move up.')}
        </li>
      </ul>
      {!isUsual && stages.map((stage) => <StageRules key={stage.key} stage={stage} />)}
    </>
  );
}

interface MatchesProps {
  settings: ContestSettings;
  /** Otherwise each stage says who plays whom, and how they are ranked. */
  isUsual: boolean;
}

function describePoints(settings: ContestSettings): ReactNode {
  const { pointsByRank, pointsByReference, topPoints, seats } = settings;
  const points = listTargets(pointsByReference ?? []);
  if (pointsByReference && seats === 1) {
    return t(
      'On Saturday, you earn the points of the best reference whose mean score you beat, whatever your rank: {points}. If you beat none, you earn 0.',
      { points },
    );
  }
  if (pointsByReference && seats === 2 && settings.rankBy === 'score') {
    return t(
      'On Saturday, you earn the points of the best reference that you beat, whatever your rank: {points}. To beat one, score more in total than it does in your matches against it. If you beat none, you earn 0.',
      { points },
    );
  }
  if (pointsByReference) {
    return t(
      'On Saturday, you earn the points of the best reference that you beat, whatever your rank: {points}. To beat one, win more of your matches against it than it does. If you beat none, you earn 0.',
      { points },
    );
  }
  if (pointsByRank !== null) {
    return t(
      'On Saturday the ranks earn these points, from first place down: {points}. Any lower rank earns the last figure.',
      { points: pointsByRank.join(' · ') },
    );
  }
  return rich(
    'On Saturday, first place earns up to {most} hackathon points, the others earn by rank, and every working strategy earns at least 1. First place earns {top}, and rank r of n earns {others}.†',
    { most: topPoints ?? BEST_POINTS, ...pointFormulas(rankedBy(settings) === 'wins', topPoints) },
  );
}

function PlainMatches({
  settings: { moveMs, maxTurns, matchesPerPairing, openings },
  isUsual,
}: MatchesProps): ReactNode {
  return (
    <>
      {isUsual && (
        <li>
          {t(
            'Each strategy plays every other strategy {count, plural, one {once} other {# times}}. They take turns at being player 0.†',
            { count: matchesPerPairing },
          )}
        </li>
      )}
      <li>
        {OPENINGS[openings]}{' '}
        {openings !== 'none' &&
          t(
            'These random moves are called an opening. Each opening is played twice, with the players swapped, and all teams get the same ones. They are drawn when the tournament starts, so your strategy must be ready to take over any position.†',
          )}
      </li>
      <li>
        {t('A malformed or illegal reply loses the match, and so does a decision of more than {moveMs} ms.', {
          moveMs,
        })}
      </li>
      <li>
        {t(
          'A match has at most {maxTurns} turns, counting both players. If nobody has won by then, it is a draw. A win on the last turn still counts.',
          { maxTurns },
        )}
      </li>
      {isUsual && <li>{t('A win counts 1 and anything else 0. Wins decide the ranking.')}</li>}
      {isUsual && (
        <li>
          {t(
            'Teams with the same number of wins are ranked by their wins against each other, then by fewer losses. If they are still level, they share a rank.†',
          )}
        </li>
      )}
    </>
  );
}

function OtherMatches({ settings, isUsual }: MatchesProps): ReactNode {
  const { seats, moveMs, maxTurns, matchesPerPairing: count, openings } = settings;
  const hasChance = useGame().data?.hasChance;
  return (
    <>
      {isUsual && (
        <li>
          {seats === 1 &&
            t('Each strategy plays {count, plural, one {one match} other {# matches}}, alone.', { count })}
          {seats === 2 &&
            t(
              'Each strategy plays every other strategy {count, plural, one {once} other {# times}}, and they swap seats after each match.',
              { count },
            )}
          {seats > 2 &&
            t(
              'A match has {seats} players. Each strategy meets every other about {count, plural, one {once} other {# times}} or more, and has every seat equally often.',
              { seats, count },
            )}
        </li>
      )}
      {hasChance !== undefined && (
        <li>
          {hasChance
            ? t(
                'All teams get the same luck, from every seat. It is drawn in secret when the tournament starts, and is never used again.',
              )
            : openings === 'none'
              ? OPENINGS.none
              : t(
                  'Matches may begin after a few random moves. All teams get the same ones, from every seat.',
                )}
        </li>
      )}
      <li>
        {t(
          'A malformed or illegal reply is a fault, and so is a decision of more than {moveMs} ms. A fault puts you out of the match, in last place.',
          { moveMs },
        )}
      </li>
      <li>
        {t('A match is stopped after {maxTurns, number} turns, and judged as it stands.', { maxTurns })}
      </li>
      {isUsual && <li>{RANKINGS[rankedBy(settings)]}</li>}
    </>
  );
}
