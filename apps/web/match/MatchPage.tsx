import { type ReactNode, useMemo } from 'react';
import { Link, useParams } from 'react-router';
import { messageOf } from '#core/errors.ts';
import type { MatchRecord } from '#core/record.ts';
import { replayRecord } from '#core/replay.ts';
import { API, useApi } from '../api.ts';
import { Loaded } from '../shell/parts.tsx';
import { type GameCode, useGameCode } from './game.ts';
import { Result } from './Result.tsx';
import { Viewer } from './Viewer.tsx';

export function MatchPage(): ReactNode {
  const path = `/matches/${encodeURIComponent(useParams().id ?? '')}`;
  return (
    <Loaded query={useApi<MatchRecord>(path)}>
      {(record) => <Match key={path} path={path} record={record} />}
    </Loaded>
  );
}

function Match({ path, record }: { path: string; record: MatchRecord }): ReactNode {
  const code = useGameCode(record.game);
  const transcript = code.data?.artist.transcript;
  return (
    <>
      <p className="eyebrow">
        <Link to="..">Leaderboard</Link>
      </p>
      <h1>
        <bdi className="seat-0">{record.players[0]}</bdi> against{' '}
        <bdi className="seat-1">{record.players[1]}</bdi>
      </h1>
      <p className="row">
        <Result match={record} />
        <a href={API + path} download={`match-${path.split('/')[2]}.json`}>
          Download the record
        </a>
        {transcript && <a href={`${API}${path}/export`}>Download as {transcript.extension.toUpperCase()}</a>}
      </p>
      <Loaded query={code}>{(loaded) => <Replayed record={record} code={loaded} />}</Loaded>
    </>
  );
}

function Replayed({ record, code }: { record: MatchRecord; code: GameCode }): ReactNode {
  const replay = useMemo(() => {
    try {
      return replayRecord(code.game, record);
    } catch (error) {
      return messageOf(error);
    }
  }, [record, code]);
  if (typeof replay === 'string')
    return <p className="notice">The verdict stands, but the moves cannot be shown. {replay}</p>;
  return <Viewer record={record} steps={replay.steps} artist={code.artist} />;
}
