import { type ReactNode, useEffect, useState } from 'react';
import type { EarlierMatch } from '#api/matches.ts';
import type { Seat } from '#core/game/game.ts';
import { sightOf } from '#core/game/progress.ts';
import { playsBefore, wholeTurns } from '#core/match/branch.ts';
import { isFault, type MatchRecord } from '#core/match/record.ts';
import type { Play } from '#core/match/replay.ts';
import { adviceIn, Branch } from '../friendly/Branch.tsx';
import { useFriendly } from '../friendly/friendly.ts';
import { t } from '../language/language.ts';
import { Board, marksOf } from '../match/Board.tsx';
import { MoveList } from '../match/MoveList.tsx';
import type { Showing } from '../match/Replayed.tsx';
import { useInAddress } from '../parts/address.ts';
import { Options } from '../parts/Select.tsx';
import { Controls } from './Controls.tsx';
import { GaugeChart, TimeChart } from './charts.tsx';
import { FaultNotices } from './FaultNotice.tsx';

/** Safari allows only a few changes of address a second. */
const ADDRESS_DELAY_MS = 350;

export function Viewer({
  showing,
  from,
  opensAtEnd = false,
  ownSeat,
}: {
  showing: Showing;
  /** How the server knows the match. An archive has no server, and so no way to continue it. */
  from?: EarlierMatch;
  opensAtEnd?: boolean;
  ownSeat: Seat | undefined;
}): ReactNode {
  const { record, rules, steps, turns, artist } = showing;
  const { settings, players } = record;
  const last = turns.length;
  // A match opens at the viewer's own fault, or at the one that ended it.
  const faultTurn = turns.findIndex((plays) =>
    plays.some(
      ({ fault, decision }) => fault && decision >= 0 && (fault.seat === ownSeat || isFault(record.reason)),
    ),
  );
  const openingTurns = turns.findLastIndex((plays) => plays[0].decision < 0) + 1;
  const [turn, setTurn] = useTurn(faultTurn >= 0 ? faultTurn + 1 : opensAtEnd ? last : openingTurns, last);
  // A turn of nothing but faults leaves the board as it was, and so does one that was given up halfway.
  const isIdle = turn > wholeTurns(showing).length || turns[turn - 1]?.every(({ fault }) => fault);
  const played = isIdle ? turn - 1 : turn;

  const [chosenView, chooseView] = useInAddress('view');
  const viewer = [...players.keys()].find((seat) => String(seat) === chosenView);
  const seen = (step: number): object =>
    (viewer === undefined ? steps[step] : sightOf(rules, steps[step], viewer)).position;
  const isShown = ({ seat, move }: Play, index: number): boolean =>
    viewer === undefined ||
    seat === viewer ||
    move === undefined ||
    rules.secrets?.isTold(move, steps[index].position, viewer) !== false;

  const [adviceKey, setAdviceKey] = useInAddress('advice');
  const asked = useFriendly(adviceKey).data;
  // While it waits, its record may be hidden, and says nothing of its position.
  const advice =
    asked &&
    (asked.status === 'waiting' || countOpening(asked.record) === playsBefore(showing, played).length)
      ? asked
      : undefined;
  const reply = advice && adviceIn(advice.record);
  const advised = reply?.move ?? reply?.fault?.refusedMove;
  const marks = [
    ...(turns[turn - 1] ?? []).flatMap((play) => {
      const move = play.move ?? play.fault?.refusedMove;
      if (move === undefined || !isShown(play, turn - 1)) return [];
      return marksOf(
        artist.locate(move, steps[turn - 1].position, settings.rules, play.seat),
        play.fault ? 'refused' : 'last',
      );
    }),
    ...(advice && advised !== undefined
      ? marksOf(artist.locate(advised, steps[played].position, settings.rules, advice.seat), 'chosen')
      : []),
  ];
  const cursor = { turn, last, onTurn: setTurn };

  return (
    <div className="columns viewer">
      <FaultNotices showing={showing} />
      <section className="card stage">
        <Board
          picture={artist.picture(seen(turn), settings.rules)}
          marks={marks}
          description={t('The board after turn {turn}', { turn: played })}
        />
        <Controls {...cursor} />
        {rules.secrets && (
          <label className="viewpoint controls row">
            {t('Show')}
            <select
              className="small"
              value={viewer ?? ''}
              onChange={(event) => chooseView(event.target.value)}
            >
              <option value="">{t('Everything')}</option>
              <Options options={players.map((name, seat) => [seat, t('What {name} saw', { name })])} />
            </select>
          </label>
        )}
      </section>
      <section className="card notes">
        <GaugeChart showing={showing} {...cursor} />
        <TimeChart showing={showing} {...cursor} />
        <MoveList showing={showing} turn={turn} onTurn={setTurn} isShown={isShown} />
      </section>
      {from && <Branch {...{ showing, from, ownSeat, advice }} turn={played} onAdvice={setAdviceKey} />}
    </div>
  );
}

/** How many moves and faults a match was given. */
function countOpening({ opening = 0, faults = [] }: MatchRecord): number {
  return opening + faults.filter(({ decision }) => decision < 0).length;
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
