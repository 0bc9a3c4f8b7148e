import { Chess } from 'chess.js';
import type { PlayedMatch } from 'joute/game';
import type { Settings } from './game.ts';
import { UCI } from './uci.ts';

export function makePgn({ players, moves, winner, reason, settings }: PlayedMatch<Settings>): string {
  const game = new Chess(settings.rules.fen.trim());
  for (const move of moves) {
    const [, from, to, promotion] = UCI.exec(move) ?? [];
    game.move({ from, to, promotion: promotion || undefined });
  }
  game.setHeader('Event', 'Joute');
  // chess.js does not escape a tag's value, and many programs that read PGN do not understand escapes.
  const tagText = (name: string): string => name.replaceAll('"', "'").replace(/[\\\p{Cc}]/gu, ' ');
  game.setHeader('White', tagText(players[0]));
  game.setHeader('Black', tagText(players[1]));
  game.setHeader('Result', winner === null ? '1/2-1/2' : winner === 0 ? '1-0' : '0-1');
  game.setComment(reason);
  // Lines are wrapped here, because the `maxWidth` of chess.js can join two words at a line break.
  const [tags, text] = game.pgn().split('\n\n');
  return `${tags}\n\n${text.trim().replace(/(.{1,79})(?: |$)/g, '$1\n')}`;
}
