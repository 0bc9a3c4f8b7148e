import { type ReactNode, useState } from 'react';
import type { EarlierMatch, FriendlyView } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import { movesOf, outcomeOf, seatToMove } from '#core/game/progress.ts';
import { isOut } from '#core/match/branch.ts';
import { faultsOf, type MatchRecord, type SeatFault, settingsOfRecord } from '#core/match/record.ts';
import { request, useAction } from '../client/api.ts';
import { useContest, useOwnTeam } from '../contest/contest.ts';
import { useGame } from '../contest/game.ts';
import { rich, t, translateText } from '../language/language.ts';
import type { Showing } from '../match/Replayed.tsx';
import { Printout } from '../parts/Printout.tsx';
import { Failure, lastError, submitTo } from '../parts/parts.tsx';
import { OpponentAndSeat, useHumanMatch } from './Opponents.tsx';
import { Forgotten, Waiting } from './Waiting.tsx';

interface Props {
  showing: Showing;
  from: EarlierMatch;
  /** How many whole turns lead to the position on the board. */
  turn: number;
  /** The seat that the signed-in team had, if it played. */
  ownSeat: Seat | undefined;
  advice: FriendlyView | undefined;
  onAdvice(key: string): void;
}

export function Branch({ showing, from, turn, ownSeat, advice, onAdvice }: Props): ReactNode {
  const { slug } = useContest();
  const team = useOwnTeam();
  const { record, rules, steps, turns } = showing;
  const progress = steps[turn];
  const [chosenSeat, chooseSeat] = useState<Seat>();
  const seat = seatToMove(rules, progress, chosenSeat ?? ownSeat);
  const handSeat = chosenSeat ?? ownSeat ?? seat;
  const isOver = outcomeOf(rules, progress) !== null;
  const isSeatOut = !isOver && isOut(showing, turn, handSeat);
  const canStart = !isOver && !isSeatOut;
  const lastMove = turns[turn - 1]?.find((play) => play.seat === seat)?.move ?? movesOf(progress).at(-1);
  const takeOver = useHumanMatch({ from, turn });
  // Until the game has loaded, there is no opponent to choose.
  const isBusy = useGame().isPending || takeOver.isPending || takeOver.isSuccess;
  const ask = useAction(async () => {
    const { key } = await request('POST /contests/:slug/advice', { slug, body: { from, turn, seat } });
    onAdvice(key);
  });
  if (team === null && advice === undefined) return null;

  return (
    <section className="card branch">
      <h2>
        {isOver
          ? t('Go back a move to continue from there')
          : isSeatOut
            ? t('Player {seat} is out. Go back, or choose another seat', { seat: handSeat })
            : t('Continue from here, with player {seat} to move', { seat })}
      </h2>
      {team !== null && canStart && lastMove !== undefined && (
        <p className="hint">
          {rich('The board shows the position after {move}. To play that turn again, go back one move.', {
            move: <code>{lastMove}</code>,
          })}
        </p>
      )}
      {team !== null && (
        <form className="field" onSubmit={submitTo(takeOver.mutate)}>
          <OpponentAndSeat
            settings={settingsOfRecord(record)}
            withUploads
            preferred={record.players}
            chosen={{ seat: handSeat, change: chooseSeat }}
          />
          <button type="submit" disabled={!canStart || isBusy}>
            {t('Take over by hand')}
          </button>
          <button type="button" disabled={!canStart || ask.isPending} onClick={() => ask.mutate()}>
            {t('Ask my newest upload')}
          </button>
        </form>
      )}
      <Failure error={lastError(ask, takeOver)} />
      <div role="status">{advice && <Advice advice={advice} />}</div>
    </section>
  );
}

/** What the strategy did when it was asked. All else in that record is its opening. */
export function adviceIn(record: MatchRecord): { move?: string; fault?: SeatFault } {
  return {
    move: record.moves[record.opening ?? 0],
    fault: faultsOf(record).find(({ decision }) => decision >= 0),
  };
}

function Advice({ advice }: { advice: FriendlyView }): ReactNode {
  if (advice.status === 'waiting') return <Waiting friendly={advice} />;
  const { record, sides, seat } = advice;
  const version = sides[seat].version ?? 0;
  const { move, fault } = adviceIn(record);
  return (
    <div className={fault ? 'notice bad' : 'notice good'}>
      {fault
        ? t('Version {version} would lose by a fault here.', { version })
        : rich('Version {version} would play {move}, in {ms} ms.', {
            version,
            move: <code>{move}</code>,
            ms: Math.ceil(record.cpuMs[0]),
          })}
      {fault && <Printout text={translateText(fault.detail)} />}
      {record.logs[0] && <Printout text={record.logs[0]} />}
      <Forgotten friendly={advice} />
    </div>
  );
}
