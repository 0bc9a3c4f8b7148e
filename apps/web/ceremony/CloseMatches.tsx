import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { MatchSummary } from '#api/matches.ts';
import { SLOW_POLL_MS, useApi } from '../client/api.ts';
import { useContest } from '../contest/contest.ts';
import { t } from '../language/language.ts';
import { Board } from '../match/Board.tsx';
import { MatchList } from '../match/MatchList.tsx';
import { Replayed, type Showing } from '../match/Replayed.tsx';
import { Versus } from '../match/Result.tsx';
import { Card } from '../parts/parts.tsx';

const TURN_MS = 250;
/** A longer match skips turns, so that no film takes more than about a minute. */
const MOST_FRAMES = 240;
/** The last position stays for this many turns. */
const REST = 10;

/** Replays one close match to its end, and then starts the newest one. */
export function CloseMatches({ matches }: { matches: MatchSummary[] }): ReactNode {
  const { slug } = useContest();
  const [id, setId] = useState(matches[0].id);
  const record = useApi(
    'GET /matches/:id',
    { id },
    { staleTime: SLOW_POLL_MS, refetchInterval: SLOW_POLL_MS },
  ).data;
  const playNext = (): void => setId(matches.find((match) => match.id !== id)?.id ?? id);
  return (
    <Card title={t('Close matches')}>
      {record && (
        <Replayed record={record}>
          {(showing) => <Film key={id} showing={showing} onEnd={playNext} />}
        </Replayed>
      )}
      <MatchList matches={matches.map((match) => ({ ...match, link: `/c/${slug}/m/${match.id}` }))} />
    </Card>
  );
}

function Film({ showing: { record, steps, artist }, onEnd }: { showing: Showing; onEnd(): void }): ReactNode {
  const [frame, setFrame] = useState(0);
  const stride = Math.ceil(steps.length / MOST_FRAMES);
  const advance = useEffectEvent(() =>
    frame < steps.length / stride + REST ? setFrame(frame + 1) : onEnd(),
  );
  useEffect(() => {
    const timer = setInterval(() => advance(), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  const turn = Math.min(frame * stride, steps.length - 1);
  return (
    <>
      <p>
        <Versus players={record.players} />
      </p>
      <Board
        picture={artist.picture(steps[turn].position, record.settings.rules)}
        description={t('The board after turn {turn}', { turn })}
      />
    </>
  );
}
