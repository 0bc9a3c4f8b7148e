import type { Game } from './game.ts';
import { advance, legalMovesOf, movesOf, outcomeOf, startOf } from './progress.ts';
import { seededRandom } from './random.ts';
import type { MatchSettings } from './settings.ts';

/** A small game may have fewer openings than are asked for. */
const TRIES_FOR_A_NEW_ONE = 20;
/** Apart from the matches' own seeds, which count up from 0. */
const STREAM = -2;

/** Random first moves, all different where the game has enough. None ends the match. */
export function makeOpenings(game: Game, settings: MatchSettings, count: number, seed: number): string[][] {
  const rules = game.rules(settings.rules);
  const random = seededRandom(seed, STREAM);
  const draw = (): string[] => {
    let progress = startOf(rules, settings.maxTurns);
    for (let turn = 0; turn < game.openingTurns && outcomeOf(rules, progress) === null; turn++) {
      const moves = legalMovesOf(rules, progress);
      const next = advance(rules, progress, moves[Math.floor(random() * moves.length)]);
      if (typeof next === 'string' || outcomeOf(rules, next) !== null) break;
      progress = next;
    }
    return movesOf(progress);
  };

  const seen = new Set<string>();
  return Array.from({ length: count }, () => {
    let opening = draw();
    for (let tries = 1; tries < TRIES_FOR_A_NEW_ONE && seen.has(opening.join(' ')); tries++) opening = draw();
    seen.add(opening.join(' '));
    return opening;
  });
}
