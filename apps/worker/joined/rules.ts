import { runInThisContext } from 'node:vm';
import type { PlayableGame } from '#core/game/loaded-game.ts';

/** The rules are trusted, as on the server: they come from the site that this program came from. */
export function gameOfScript(script: string): PlayableGame {
  return { game: runInThisContext(script, { displayErrors: false }), script };
}
