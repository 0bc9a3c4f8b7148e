import type { ReactNode } from 'react';
import type { LadderView } from '#api/practice.ts';
import { isRatedLadder, LADDER_RIVALS } from '#core/ranking/ladder.ts';
import { t } from '../language/language.ts';
import { useGame } from '../match/game.ts';
import { useContest } from '../shell/contest.ts';
import { Badge } from '../shell/parts.tsx';
import { CrossTable } from './CrossTable.tsx';
import { Progress } from './labels.tsx';
import { RANKINGS } from './rankings.ts';
import { CROWD, Standings } from './Standings.tsx';

export function Ladder({ ladder, Heading }: { ladder: LadderView; Heading: 'h1' | 'h2' }): ReactNode {
  const { slug, settings } = useContest();
  const { standings, wins, draws, matchesDone, matchesTotal } = ladder;
  const isPlain = useGame().data?.isPlain;
  return (
    <div className="leaderboard">
      <div className="heading">
        <div>
          <Heading>{t('Practice ladder')}</Heading>
          <p className="row">
            <Badge tone="plain">{t('Practice: it earns no points')}</Badge>
          </p>
        </div>
        {matchesDone < matchesTotal && <Progress of={ladder} />}
      </div>
      <div className={standings.length > CROWD ? 'boards crowded' : 'boards'}>
        <section className="card">
          <Standings
            rows={standings}
            showsShare
            isSolo={settings.seats === 1}
            linkTo={({ id }) => `/c/${slug}/ladder/${id}`}
          />
          <p className="hint">
            {isRatedLadder(settings) ? (
              `${t('Each new entry plays Joute’s own “house” strategies, and {count} of the other entries.', { count: LADDER_RIVALS })} ${RANKINGS.rating}`
            ) : isPlain ? (
              <>
                {t(
                  'Each new entry plays the other entries and Joute’s own “house” strategies, once as each player. Teams are ranked by the share of matches that they won.',
                )}{' '}
                {settings.openings === 'mixed' &&
                  t('It also plays each of them twice more, starting after a few random moves.')}
              </>
            ) : (
              <>
                {settings.seats === 1
                  ? t('Each new entry plays a few matches, with its own luck.')
                  : t(
                      'Each new entry plays each other entry and each of Joute’s own “house” strategies. The two take every other seat, and then swap.',
                    )}{' '}
                {settings.rankBy === 'score'
                  ? RANKINGS.score
                  : t('Teams are ranked by the share of matches that they won.')}
              </>
            )}
          </p>
        </section>
        {matchesDone > 0 && settings.seats !== 1 && wins.length > 0 && (
          <CrossTable
            teams={standings.map(({ team }) => team)}
            wins={wins}
            draws={draws}
            linkTo={(a, b) => `/c/${slug}/ladder/${standings[a].id}/${standings[b].id}`}
          />
        )}
      </div>
    </div>
  );
}
