import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { pathOf } from '#api/client.ts';
import type { MatchView } from '#api/matches.ts';
import { SLOW_POLL_MS, useApi } from '../client/api.ts';
import { useSession } from '../client/session.ts';
import { useOwnTeam } from '../contest/contest.ts';
import { useGameCode } from '../contest/game.ts';
import { InContest } from '../contest/InContest.tsx';
import { rich, t } from '../language/language.ts';
import { Replayed } from '../match/Replayed.tsx';
import { Result, Versus } from '../match/Result.tsx';
import { Loaded } from '../parts/parts.tsx';
import { Viewer } from './Viewer.tsx';

export function MatchPage(): ReactNode {
  const id = encodeURIComponent(useParams().id ?? '');
  return (
    <Loaded query={useApi('GET /matches/:id', { id }, { refetchInterval: SLOW_POLL_MS })}>
      {(record) => (
        <InContest slug={record.contest}>
          <Match key={id} id={id} record={record} />
        </InContest>
      )}
    </Loaded>
  );
}

function Match({ id, record }: { id: string; record: MatchView }): ReactNode {
  const { countsInstead, earlierResults = [], worker, workerLink } = record;
  const organizer = useSession().data?.organizer;
  const ownId = useOwnTeam()?.id;
  const ownSeat = [...record.teamIds.keys()].find((seat) => record.teamIds[seat] === ownId);
  const transcript = useGameCode(record.game, record.gameVersion).data?.artist.transcript;
  return (
    <>
      <p className="eyebrow">
        <Link to={`../t/${record.tournament}`}>{t('Leaderboard')}</Link>
      </p>
      <h1>
        <Versus players={record.players} />
      </h1>
      <p className="row">
        <Result match={record} />
        <a href={pathOf('GET /matches/:id', { id })} download={`match-${id}.json`}>
          {t('Download the record')}
        </a>
        {transcript && (
          <a href={pathOf('GET /matches/:id/export', { id })}>
            {t('Download as {format}', { format: transcript.extension.toUpperCase() })}
          </a>
        )}
        {organizer && countsInstead === undefined && (
          <Link to={`../organize/t/${record.tournament}?match=${id}`}>{t('Rejudge')}</Link>
        )}
        {earlierResults.map((earlier, index) => (
          <Link key={earlier} to={`../m/${earlier}`}>
            {t('Result before rejudge {number}', { number: index + 1 })}
          </Link>
        ))}
      </p>
      {worker !== undefined && (
        <p className="hint">
          {rich('Played on {worker}. Only organizers see this line.', {
            worker: <bdi>{workerLink ? `${worker} (${workerLink.name})` : worker}</bdi>,
          })}
        </p>
      )}
      {countsInstead !== undefined && (
        <p className="notice gold">
          {rich(
            'This result does not count, because the match was judged twice. <link>See the one that counts</link>.',
            { link: (words) => <Link to={`../m/${countsInstead}`}>{words}</Link> },
          )}
        </p>
      )}
      <Replayed record={record}>
        {(showing) => <Viewer showing={showing} from={{ match: Number(id) }} ownSeat={ownSeat} />}
      </Replayed>
    </>
  );
}
