import { type ReactNode, useEffect, useState } from 'react';
import { language, t } from '../language/language.ts';
import { useKeys } from '../parts/keys.ts';
import { Options } from '../parts/Select.tsx';

/** Where a replay stands. */
export interface Cursor {
  turn: number;
  last: number;
  onTurn(turn: number): void;
}

const TURN_MS = 600;

export function Controls({ turn, last, onTurn }: Cursor): ReactNode {
  const [wantsPlay, setWantsPlay] = useState(false);
  const [speed, setSpeed] = useState(1);
  const isPlaying = wantsPlay && turn < last;

  useEffect(() => {
    if (!isPlaying) {
      setWantsPlay(false);
      return undefined;
    }
    const timer = setTimeout(() => onTurn(turn + 1), TURN_MS / speed);
    return () => clearTimeout(timer);
  }, [isPlaying, turn, speed, onTurn]);

  const goTo = (wanted: number): void => {
    setWantsPlay(false);
    onTurn(Math.max(0, Math.min(last, wanted)));
  };
  useKeys({ ArrowLeft: () => goTo(turn - 1), ArrowRight: () => goTo(turn + 1) }, { repeats: true });
  const togglePlay = (): void => {
    if (turn === last) onTurn(0);
    setWantsPlay(!isPlaying);
  };
  return (
    <div className="controls row">
      <input
        type="range"
        aria-label={t('Turn')}
        min={0}
        max={last}
        value={turn}
        onChange={(event) => goTo(event.target.valueAsNumber)}
      />
      <button type="button" onClick={() => goTo(turn - 1)}>
        {t('Back')}
      </button>
      <button type="button" className="primary" onClick={togglePlay}>
        {isPlaying ? t('Pause') : t('Play')}
      </button>
      <button type="button" onClick={() => goTo(turn + 1)}>
        {t('Next')}
      </button>
      <select
        className="small"
        aria-label={t('Speed')}
        value={speed}
        onChange={(event) => setSpeed(Number(event.target.value))}
      >
        <Options options={[0.5, 1, 2, 4, 16].map((each) => [each, `× ${each.toLocaleString(language)}`])} />
      </select>
      <span className="hint">{t('Turn {turn} of {last}', { turn, last })}</span>
    </div>
  );
}
