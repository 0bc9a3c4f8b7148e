import type { ReactNode } from 'react';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { t } from '../language/language.ts';
import { MatchList } from '../match/MatchList.tsx';
import { Loaded } from '../parts/parts.tsx';
import { listFriendly } from './friendly.ts';

export function Recent({ purpose }: { purpose: 'human' | 'try' }): ReactNode {
  const { slug } = useContest();
  return (
    <Loaded query={useApi('GET /contests/:slug/friendlies', { slug, query: { purpose } })}>
      {({ friendlies }) => {
        const played = friendlies.filter(({ status }) => status !== 'refused');
        return played.length === 0 ? (
          <p className="hint">{t('None yet.')}</p>
        ) : (
          <MatchList matches={played.map((each) => listFriendly(slug, each))} />
        );
      }}
    </Loaded>
  );
}
