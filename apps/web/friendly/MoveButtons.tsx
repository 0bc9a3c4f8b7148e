import { type ReactNode, useState } from 'react';
import type { Artist } from '#core/game/game.ts';
import { translateText } from '../language/language.ts';
import type { Option } from './Targets.tsx';

interface Props {
  artist: Artist;
  /** The moves that may be played now. */
  options: readonly Option[];
  play(move: string): void;
}

const COLUMNS = 4;
/** A game may have very many moves with no place, so the buttons are laid out afresh once this many lie idle. */
const MOST_IDLE = 24;

/**
 * The game's own buttons, then one for each other move that has no place on the board. A button keeps its place from
 * turn to turn, since a finger goes where it went last time.
 */
export function MoveButtons({ artist, options, play }: Props): ReactNode {
  const { buttons = [] } = artist;
  const [moves, setMoves] = useState(buttons);
  const legal = new Set(options.map(({ move }) => move));
  const placeless = options.flatMap(({ move, areas }) => (areas.length === 0 ? move : []));
  const shown = new Set(moves);
  if (placeless.some((move) => !shown.has(move))) {
    const idle = moves.filter((move) => !legal.has(move));
    setMoves([...new Set([...(idle.length > MOST_IDLE ? buttons : moves), ...placeless])]);
  }
  if (moves.length === 0) return null;
  const columns = Math.min(COLUMNS, buttons.length || COLUMNS);
  return (
    <div
      className="controls move-buttons"
      style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
    >
      {moves.map((move) => (
        // A disabled button would lose the keyboard's focus at every turn.
        <button
          key={move}
          type="button"
          className={legal.has(move) ? 'primary' : undefined}
          aria-disabled={!legal.has(move)}
          onClick={() => legal.has(move) && play(move)}
        >
          {translateText(artist.nameMove?.(move) ?? move)}
        </button>
      ))}
    </div>
  );
}
