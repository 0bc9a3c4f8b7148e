import { type ReactNode, useEffect, useRef } from 'react';
import type { MatchRecord } from '#core/match/record.ts';
import { locale, t, told } from '../language/language.ts';

interface Props {
  record: MatchRecord;
  turn: number;
  onTurn?(turn: number): void;
}

/** Each decision, with its time against the budget and any log that this viewer may read. */
export function MoveList({ record, turn, onTurn }: Props): ReactNode {
  const { moves, seats, cpuMs, logs, opening = 0, settings } = record;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Only the list scrolls: on a phone, moving the page would take the board out of sight.
    const row = list.current?.children[turn - 1 - opening] as HTMLElement | undefined;
    list.current?.scrollTo({ top: (row?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [turn, opening]);

  const decisions = seats.map((seat, index) => ({
    seat,
    number: opening + index + 1,
    ms: cpuMs[index],
    log: logs[index],
  }));
  return (
    <ol className="moves" ref={list} aria-label={t('Moves')}>
      {decisions.map(({ seat, number, ms, log }) => (
        <li key={number}>
          <button
            type="button"
            aria-current={number === turn ? 'step' : undefined}
            tabIndex={number === Math.max(turn, opening + 1) ? 0 : -1}
            onClick={() => onTurn?.(number)}
          >
            <span className="hint">{number}</span>
            <span className={`seat-${seat}`}>
              {moves[number - 1] ?? record.refusedMove ?? told(record.reason)}
            </span>
            <span className="budget">
              <span
                className={`seat-${seat}`}
                style={{ width: `${Math.min(100, (100 * ms) / settings.moveMs)}%` }}
              />
            </span>
            <span className="hint number">
              {ms.toLocaleString(locale, { maximumFractionDigits: ms < 10 ? 1 : 0 })} ms
            </span>
          </button>
          {log !== '' && <pre>{log}</pre>}
        </li>
      ))}
    </ol>
  );
}
