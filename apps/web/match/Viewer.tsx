import { type ReactNode, useState } from 'react';
import type { Artist } from '#core/game.ts';
import type { Progress } from '#core/progress.ts';
import { faultySeat, type MatchRecord } from '#core/record.ts';
import { Board, type Mark } from './Board.tsx';
import { Controls } from './Controls.tsx';
import { MoveList } from './MoveList.tsx';

interface Props {
  record: MatchRecord;
  steps: readonly Progress[];
  artist: Artist;
}

export function Viewer({ record, steps, artist }: Props): ReactNode {
  const { moves, refusedMove, settings } = record;
  const faulty = faultySeat(record);
  // A fault is one more step, on the last position. A match that has one opens there.
  const last = moves.length + (faulty === null ? 0 : 1);
  const [turn, setTurn] = useState(faulty === null ? 0 : last);
  const isAtFault = turn > moves.length;
  const { position } = steps[Math.min(turn, moves.length)];

  const move = isAtFault ? refusedMove : moves[turn - 1];
  const areas = move === undefined ? [] : artist.locate(move, steps[turn - 1].position, settings.rules);
  const marks = areas.map((area): Mark => ({ ...area, tone: isAtFault ? 'refused' : 'last' }));

  return (
    <div className="viewer">
      <section className="card">
        <Board
          picture={artist.picture(position, settings.rules)}
          marks={marks}
          description={`The board after turn ${Math.min(turn, moves.length)}`}
        />
        <Controls turn={turn} last={last} onTurn={setTurn} />
      </section>
      <section className="card">
        {faulty !== null && (
          <div className="notice bad">
            <strong>
              <bdi>{record.players[faulty]}</bdi> lost by a fault on turn {last}.
            </strong>
            <pre>{record.detail}</pre>
          </div>
        )}
        <MoveList record={record} turn={turn} onTurn={setTurn} />
      </section>
    </div>
  );
}
