import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { t } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';
import { isId, useLive } from './live.ts';
import { RoundsHeading, SwissRounds } from './SwissRounds.tsx';

const POLL_MS = 3000;

const missing = (): ReactNode => <h1 className="empty">{t('There is no such page')}</h1>;

export function RoundsPage(): ReactNode {
  const { id = '' } = useParams();
  return isId(id) ? <Rounds key={id} id={id} /> : missing();
}

function Rounds({ id }: { id: string }): ReactNode {
  const { slug } = useContest();
  // The stream has the public's view, so a sealed Swiss stays sealed on an organizer's screen too.
  const { tournament } = useLive(slug, id);
  const query = useApi(
    'GET /tournaments/:id/rounds',
    { id },
    { enabled: tournament?.sealed === false, refetchInterval: POLL_MS },
  );
  if (tournament === undefined) return <p className="loading">{t('Loading…')}</p>;
  if (tournament?.swiss === undefined) return missing();
  const shown = { tournament, path: `/c/${slug}/t/${id}` };
  return (
    <>
      <RoundsHeading {...shown} />
      {tournament.sealed ? (
        <p className="notice gold">{t('The results are sealed.')}</p>
      ) : (
        <Loaded query={query}>{({ rounds }) => <SwissRounds {...shown} rounds={rounds} />}</Loaded>
      )}
    </>
  );
}
