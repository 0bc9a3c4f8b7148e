import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { FriendlyView } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import { movesOf, outcomeOf, type Progress, seatToMove } from '#core/game/progress.ts';
import { faultsOf } from '#core/match/record.ts';
import { request } from '../api.ts';
import { rich, t, told } from '../language/language.ts';
import type { Showing } from '../match/Replayed.tsx';
import { useContest, useOwnTeam } from '../shell/contest.ts';
import { Failure, lastError, submitTo } from '../shell/parts.tsx';
import { OpponentField, SeatField, useHumanMatch } from './Opponents.tsx';
import { Forgotten, Waiting } from './Waiting.tsx';

interface Props {
  showing: Showing;
  /** The position on the board. */
  progress: Progress;
  /** The seat that the signed-in team had, if it played. */
  ownSeat: Seat | undefined;
  advice: FriendlyView | undefined;
  onAdvice(key: string): void;
}

export function Branch({
  showing: { record, rules },
  progress,
  ownSeat,
  advice,
  onAdvice,
}: Props): ReactNode {
  const { slug } = useContest();
  const team = useOwnTeam();
  const { moveMs: _, ...settings } = record.settings;
  const moves = movesOf(progress);
  const played = moves.length;
  // With the match's own seed, a strategy that played it repeats its random choices.
  const branch = { moves, settings, seed: record.seed, secret: record.secret };
  const seat = seatToMove(rules, progress, ownSeat);
  // The moves alone cannot lead to a position in which a seat has made a fault.
  const isOver = outcomeOf(rules, progress) !== null || Boolean(progress.extras?.out.length);
  const takeOver = useHumanMatch(branch);
  const ask = useMutation({
    mutationFn: () => request('POST /contests/:slug/advice', { slug, body: { ...branch, seat } }),
    onSuccess: ({ key }) => onAdvice(key),
  });
  if (team === null && advice === undefined) return null;

  return (
    <section className="card branch">
      <h2>
        {isOver
          ? t('Go back a move to continue from there')
          : t('Continue from here, with player {seat} to move', { seat })}
      </h2>
      {team !== null && !isOver && played > 0 && (
        <p className="hint">
          {rich('The board shows the position after {move}. To play that turn again, go back one move.', {
            move: <code>{moves[played - 1]}</code>,
          })}
        </p>
      )}
      {team !== null && (
        <form className="field" onSubmit={submitTo(takeOver.mutate)}>
          <OpponentField withUploads preferred={record.players} />
          <SeatField preferred={ownSeat ?? seat} />
          <button type="submit" disabled={isOver || takeOver.isPending}>
            {t('Take over by hand')}
          </button>
          <button type="button" disabled={isOver || ask.isPending} onClick={() => ask.mutate()}>
            {t('Ask my newest upload')}
          </button>
        </form>
      )}
      <Failure error={lastError(ask, takeOver)} />
      <div role="status">{advice && <Advice advice={advice} played={played} />}</div>
    </section>
  );
}

function Advice({ advice, played }: { advice: FriendlyView; played: number }): ReactNode {
  if (advice.status === 'waiting') return <Waiting friendly={advice} />;
  const { record, sides, seat } = advice;
  const version = sides[seat].version ?? 0;
  const [fault] = faultsOf(record);
  return (
    <div className={fault ? 'notice bad' : 'notice good'}>
      {fault
        ? t('Version {version} would lose by a fault here.', { version })
        : rich('Version {version} would play {move}, in {ms} ms.', {
            version,
            move: <code>{record.moves[played]}</code>,
            ms: Math.ceil(record.cpuMs[0]),
          })}
      {fault && <pre>{told(fault.detail)}</pre>}
      {record.logs[0] && <pre>{record.logs[0]}</pre>}
      <Forgotten friendly={advice} />
    </div>
  );
}
