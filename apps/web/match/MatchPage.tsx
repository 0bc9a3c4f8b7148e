import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import type { MatchRecord } from '#core/record.ts';
import { API, useApi } from '../api.ts';
import { t } from '../language/language.ts';
import { Loaded } from '../shell/parts.tsx';
import { useGameCode } from './game.ts';
import { Replayed } from './Replayed.tsx';
import { Result, Versus } from './Result.tsx';
import { Viewer } from './Viewer.tsx';

export function MatchPage(): ReactNode {
  const id = encodeURIComponent(useParams().id ?? '');
  return (
    <Loaded query={useApi<MatchRecord>(`/matches/${id}`)}>
      {(record) => <Match key={id} id={id} record={record} />}
    </Loaded>
  );
}

function Match({ id, record }: { id: string; record: MatchRecord }): ReactNode {
  const transcript = useGameCode(record.game).data?.artist.transcript;
  return (
    <>
      <p className="eyebrow">
        <Link to="..">{t('Leaderboard')}</Link>
      </p>
      <h1>
        <Versus players={record.players} />
      </h1>
      <p className="row">
        <Result match={record} />
        <a href={`${API}/matches/${id}`} download={`match-${id}.json`}>
          {t('Download the record')}
        </a>
        {transcript && (
          <a href={`${API}/matches/${id}/export`}>
            {t('Download as {format}', { format: transcript.extension.toUpperCase() })}
          </a>
        )}
      </p>
      <Replayed record={record}>{(showing) => <Viewer showing={showing} />}</Replayed>
    </>
  );
}
