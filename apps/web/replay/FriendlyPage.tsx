import { type ReactNode, useMemo } from 'react';
import { useParams } from 'react-router';
import type { FriendlyView } from '#api/matches.ts';
import type { Purpose } from '#core/match/friendly.ts';
import { useOwnTeam } from '../contest/contest.ts';
import { InContest } from '../contest/InContest.tsx';
import { playersOf, useFriendly } from '../friendly/friendly.ts';
import { HumanMatch } from '../friendly/HumanMatch.tsx';
import { Waiting } from '../friendly/Waiting.tsx';
import { t, translateText } from '../language/language.ts';
import { Replayed } from '../match/Replayed.tsx';
import { Result, Versus } from '../match/Result.tsx';
import { Printout } from '../parts/Printout.tsx';
import { Loaded } from '../parts/parts.tsx';
import { ExercisesOfTry } from '../team/exercises/Exercises.tsx';
import { ScoreOfTry } from '../team/exercises/ExercisesInShort.tsx';
import { Viewer } from './Viewer.tsx';

const PURPOSES: Record<Purpose, string> = {
  try: t('A try from the editor'),
  advice: t('One decision'),
  human: t('A match by hand'),
  comparison: t('Against the previous entry'),
  house: t('Practice'),
  ladder: t('Practice'),
  check: t('Upload check'),
};

export function FriendlyPage(): ReactNode {
  return (
    <Loaded query={useFriendly(useParams().key ?? '')}>
      {(friendly) => (
        <InContest slug={friendly.contest}>
          <p className="eyebrow">{PURPOSES[friendly.purpose]}</p>
          <h1>
            <Versus players={playersOf(friendly)} />
          </h1>
          <Friendly key={friendly.key} friendly={friendly} />
        </InContest>
      )}
    </Loaded>
  );
}

export function Friendly({ friendly }: { friendly: FriendlyView }): ReactNode {
  const { purpose, status, message } = friendly;
  const record = useMemo(() => ({ ...friendly.record, players: playersOf(friendly) }), [friendly]);
  const ownName = useOwnTeam()?.name;
  const ownSeat = friendly.isOwn
    ? friendly.seat
    : [...friendly.sides.keys()].find(
        (seat) => friendly.sides[seat].kind !== 'house' && friendly.sides[seat].name === ownName,
      );
  if (status === 'refused') {
    return (
      <div className="notice bad" role="alert">
        <strong>
          {purpose === 'try' ? t('The judge refused this file.') : t('This match cannot go on.')}
        </strong>
        {message !== '' && <Printout text={translateText(message, friendly.said)} />}
      </div>
    );
  }
  if (purpose === 'human' && status !== 'finished') {
    return <HumanMatch friendly={friendly} record={record} />;
  }
  // A try's link is public, and its exercises are not.
  const wasAsked = status === 'finished' && purpose === 'try' && friendly.isOwn;
  return (
    <>
      <p className="row" role="status">
        {status === 'waiting' ? <Waiting friendly={friendly} /> : <Result match={record} />}
        {wasAsked && <ScoreOfTry friendlyKey={friendly.key} />}
      </p>
      {status === 'finished' && (
        <Replayed record={record}>
          {(showing) => (
            <Viewer
              showing={showing}
              from={{ friendly: friendly.key }}
              ownSeat={ownSeat}
              opensAtEnd={purpose === 'human' || purpose === 'try'}
            />
          )}
        </Replayed>
      )}
      {wasAsked && <ExercisesOfTry friendlyKey={friendly.key} />}
    </>
  );
}
