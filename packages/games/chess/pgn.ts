import { Chess } from 'chess.js';
import type { PlayedMatch } from 'joute/game';
import { type Settings, UCI } from './game.ts';

export function makePgn({ players, moves, winner, reason, settings }: PlayedMatch<Settings>): string {
  const game = new Chess(settings.rules.fen.trim());
  for (const move of moves) {
    const [, from, to, promotion] = UCI.exec(move) ?? [];
    game.move({ from, to, promotion: promotion || undefined });
  }
  game.setHeader('Event', 'Joute');
  // chess.js writes a tag as it is given, and many readers know no escapes.
  const tagText = (name: string): string => name.replaceAll('"', "'").replace(/[\\\p{Cc}]/gu, ' ');
  game.setHeader('White', tagText(players[0]));
  game.setHeader('Black', tagText(players[1]));
  game.setHeader('Result', winner === null ? '1/2-1/2' : winner === 0 ? '1-0' : '0-1');
  game.setComment(reason);
  // Its own `maxWidth` can join two words where it breaks a line.
  const [tags, text] = game.pgn().split('\n\n');
  return `${tags}\n\n${text.trim().replace(/(.{1,79})(?: |$)/g, '$1\n')}`;
}
