import type { ReactNode } from 'react';
import type { LadderView } from '#api/practice.ts';
import { t } from '../language/language.ts';
import { useContest } from '../shell/contest.ts';
import { Badge } from '../shell/parts.tsx';
import { CrossTable } from './CrossTable.tsx';
import { Progress } from './labels.tsx';
import { CROWD, Standings } from './Standings.tsx';

export function Ladder({ ladder, Heading }: { ladder: LadderView; Heading: 'h1' | 'h2' }): ReactNode {
  const { slug, settings } = useContest();
  const { standings, wins, draws, matchesDone, matchesTotal } = ladder;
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
          <Standings rows={standings} linkTo={({ id }) => `/c/${slug}/ladder/${id}`} />
          <p className="hint">
            {t(
              'Each new entry plays the other entries and Joute’s own “house” strategies, once as each player. Teams are ranked by the share of matches that they won.',
            )}{' '}
            {settings.openings === 'mixed' &&
              t('It also plays each of them twice more, starting after a few random moves.')}
          </p>
        </section>
        {matchesDone > 0 && (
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
