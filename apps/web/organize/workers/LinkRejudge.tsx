import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PlayedByLink, WorkerLinkView } from '#api/worker-links.ts';
import { request, SLOW_POLL_MS, useAction, useApi } from '../../client/api.ts';
import { rich, t } from '../../language/language.ts';
import { useOpenAfterAnswer } from '../../parts/address.ts';
import { Failure } from '../../parts/parts.tsx';

/** Offers to rejudge what an ended link played in one tournament. The new results show only on that tournament's page, behind its seal. */
export function LinkRejudge({ link, played }: { link: WorkerLinkView; played: PlayedByLink }): ReactNode {
  const { id, contest, status, hasOpenRejudge } = played;
  const page = `/c/${contest}/organize/t/${id}`;
  const navigate = useOpenAfterAnswer();
  const open = useAction(async () => {
    await request('POST /tournaments/:id/rejudges', { id, body: { workerLink: link.id } });
    await navigate(page);
  });
  if (status !== 'finished')
    return <span className="hint">{t('You can play them again once it has finished.')}</span>;
  if (hasOpenRejudge) return <Link to={page}>{t('A rejudge is open')}</Link>;
  return (
    <>
      <button type="button" className="small" disabled={open.isPending} onClick={() => open.mutate()}>
        {t('Rejudge them')}
      </button>
      <Failure error={open.error} />
    </>
  );
}

interface Props {
  tournamentId: number;
  /** Only the links that ended too early to be offered then. */
  whileItRan?: boolean;
}

/** The offers for one finished tournament. */
export function EndedLinks({ tournamentId, whileItRan = false }: Props): ReactNode {
  const { links = [] } = useApi('GET /worker-links', {}, { refetchInterval: SLOW_POLL_MS }).data ?? {};
  return links.map((link) => {
    const played = link.played.find(({ id }) => id === tournamentId);
    if (link.endedAt === null || played === undefined || played.hasOpenRejudge) return null;
    if (whileItRan && link.endedAt > (played.finishedAt ?? link.endedAt)) return null;
    return (
      <div key={link.id} className="notice">
        {rich(
          'The machines of {name}, whose link has been ended, played {count, plural, one {# match} other {# matches}} of it.',
          { name: <bdi>{link.name}</bdi>, count: played.matches },
        )}{' '}
        <LinkRejudge link={link} played={played} />
      </div>
    );
  });
}
