import { type ReactNode, useEffect, useRef } from 'react';
import { nameOfFault } from '#core/match/faults.ts';
import { budgetOf } from '#core/match/record.ts';
import type { Play } from '#core/match/replay.ts';
import { locale, t, translateText } from '../language/language.ts';
import { Printout } from '../parts/Printout.tsx';
import type { Showing } from './Replayed.tsx';
import { inColorOf } from './Result.tsx';

interface Props {
  showing: Showing;
  turn: number;
  onTurn?(turn: number): void;
  /** Says which decisions to show. */
  isShown?(play: Play, turn: number): boolean;
}

/** A match may have 50,000 turns, so only those within about this many of the present one are listed. */
const NEARBY = 200;

/** Each decision, with its time against the budget and any log that this viewer may read. */
export function MoveList({ showing, turn, onTurn, isShown = () => true }: Props): ReactNode {
  const { record, turns } = showing;
  const { cpuMs, logs } = record;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Only the list scrolls: on a phone, moving the page would take the board out of sight.
    const row = list.current?.querySelector<HTMLElement>(`[data-turn="${turn}"]`);
    list.current?.scrollTo({ top: (row?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [turn]);

  const from = Math.max(0, Math.floor(turn / NEARBY) - 1) * NEARBY;
  const decisions = turns.slice(from, from + 3 * NEARBY).flatMap((plays, index) =>
    plays
      .filter((play) => play.decision >= 0 && isShown(play, from + index))
      .map((play) => ({
        ...play,
        number: from + index + 1,
        ms: cpuMs[play.decision],
        log: logs[play.decision],
      })),
  );
  const focused = decisions.find(({ number }) => number >= turn) ?? decisions.at(-1);
  return (
    <ol className="moves" ref={list} aria-label={t('Moves')}>
      {decisions.map(({ seat, move, fault, decision, number, ms, log }) => (
        <li key={decision} data-turn={number}>
          <button
            type="button"
            aria-current={number === turn ? 'step' : undefined}
            tabIndex={decision === focused?.decision ? 0 : -1}
            onClick={() => onTurn?.(number)}
          >
            <span className="hint">{number}</span>
            <span style={inColorOf(seat)}>
              {move ?? fault?.refusedMove ?? (fault && translateText(nameOfFault(fault)))}
            </span>
            <span className="budget">
              <span
                style={{
                  ...inColorOf(seat),
                  width: `${Math.min(100, (100 * ms) / budgetOf(record, seat))}%`,
                }}
              />
            </span>
            <span className="hint number">
              {ms.toLocaleString(locale, { maximumFractionDigits: ms < 10 ? 1 : 0 })} ms
            </span>
          </button>
          {log !== '' && <Printout text={log} />}
        </li>
      ))}
    </ol>
  );
}
