import { type ReactNode, useMemo } from 'react';
import { messageOf } from '#core/errors.ts';
import type { Artist } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { type Replay, replayRecord } from '#core/match/replay.ts';
import { useGameCode } from '../contest/game.ts';
import { t, translateText } from '../language/language.ts';
import { Loaded } from '../parts/parts.tsx';

/** A record, with each of its positions and the means to draw them. */
export interface Showing extends Replay {
  readonly record: MatchRecord;
  readonly artist: Artist;
}

interface Props {
  record: MatchRecord;
  children(showing: Showing): ReactNode;
}

export function Replayed({ record, children }: Props): ReactNode {
  const query = useGameCode(record.game, record.gameVersion);
  const code = query.data;
  const showing = useMemo(() => {
    try {
      return code && { ...replayRecord(code.game, record), record, artist: code.artist };
    } catch (error) {
      return messageOf(error);
    }
  }, [record, code]);
  if (typeof showing !== 'string' && !query.isError)
    return <Loaded query={query}>{() => showing && children(showing)}</Loaded>;
  return (
    <p className="notice">
      {t('The result still counts, but the moves cannot be shown.')}{' '}
      {translateText(
        typeof showing === 'string' ? showing : t('The rules that it was played with could not be loaded.'),
      )}
    </p>
  );
}
