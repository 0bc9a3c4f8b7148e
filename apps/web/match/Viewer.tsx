import { type ReactNode, useEffect, useState } from 'react';
import type { Seat } from '#core/game/game.ts';
import { faultySeat } from '#core/match/record.ts';
import { Branch } from '../friendly/Branch.tsx';
import { useFriendly } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { useInAddress } from '../shell/address.ts';
import { Board, marksOf } from './Board.tsx';
import { Controls } from './Controls.tsx';
import { GaugeChart, TimeChart } from './charts.tsx';
import { FaultNotice } from './FaultNotice.tsx';
import { MoveList } from './MoveList.tsx';
import type { Showing } from './Replayed.tsx';

/** Safari allows only a few changes of address a second. */
const ADDRESS_DELAY_MS = 350;

export function Viewer({
  showing,
  opensAtEnd = false,
  ownSeat,
}: {
  showing: Showing;
  opensAtEnd?: boolean;
  ownSeat: Seat | undefined;
}): ReactNode {
  const { record, steps, artist } = showing;
  const { moves, refusedMove, settings, opening = 0 } = record;
  const hasFault = faultySeat(record) !== null;
  // A fault is one more step, on the last position. A match that has one opens there.
  const last = moves.length + Number(hasFault);
  const [turn, setTurn] = useTurn(hasFault || opensAtEnd ? last : opening, last);
  const played = Math.min(turn, moves.length);
  const { position } = steps[played];

  const [adviceKey, setAdviceKey] = useInAddress('advice');
  const asked = useFriendly(adviceKey).data;
  const advice = asked !== undefined && (asked.record.opening ?? 0) === played ? asked : undefined;
  const advised = advice?.record.moves[played] ?? advice?.record.refusedMove;
  const move = turn > played ? refusedMove : moves[turn - 1];
  const marks = [
    ...(move === undefined
      ? []
      : marksOf(
          artist.locate(move, steps[turn - 1].position, settings.rules),
          turn > played ? 'refused' : 'last',
        )),
    ...(advised === undefined ? [] : marksOf(artist.locate(advised, position, settings.rules), 'chosen')),
  ];
  const cursor = { turn, last, onTurn: setTurn };

  return (
    <div className="viewer">
      <FaultNotice record={record} />
      <section className="card stage">
        <Board
          picture={artist.picture(position, settings.rules)}
          marks={marks}
          description={t('The board after turn {turn}', { turn: played })}
        />
        <Controls {...cursor} />
      </section>
      <section className="card notes">
        <GaugeChart showing={showing} {...cursor} />
        <TimeChart showing={showing} {...cursor} />
        <MoveList record={record} turn={turn} onTurn={setTurn} />
      </section>
      <Branch showing={showing} played={played} ownSeat={ownSeat} advice={advice} onAdvice={setAdviceKey} />
    </div>
  );
}

function useTurn(initial: number, last: number): [number, (turn: number) => void] {
  const [shared, share] = useInAddress('turn');
  const [chosen, choose] = useState(
    shared !== null && /^\d+$/.test(shared) ? Math.min(last, Number(shared)) : null,
  );
  useEffect(() => {
    if (chosen === null) return undefined;
    const timer = setTimeout(() => share(String(chosen)), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [chosen, share]);
  return [chosen ?? initial, choose];
}
