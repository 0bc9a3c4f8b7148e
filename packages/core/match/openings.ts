// Archives are verified against these draws, so the same seed must always give the same openings.
import { isDecided } from '../game/forced-win.ts';
import type { Game, Rules } from '../game/game.ts';
import {
  advance,
  isMidTurn,
  isPlain,
  legalMovesOf,
  movesOf,
  outcomeOf,
  type Progress,
  startOf,
} from '../game/progress.ts';
import { seededRandom } from '../random.ts';
import { type MatchSettings, type OpeningRule, rulesOf } from './settings.ts';

/** How many draws to try for each opening. A game may have too few different ones, or no fair one. */
const TRIES = { new: 20, level: 60 };
/** The random stream for openings. It is negative because the matches' streams count up from 0. */
const STREAM = -2;
/** How many positions the search for a forced win may visit: from one opening, and in a whole draw. */
const SEARCH = { each: 3000, all: 100_000 };

/** The opening of a pairing's matches 0 and 1, then that of matches 2 and 3, and so on. */
export function openingsOfPairing(
  game: Game,
  settings: MatchSettings & { readonly openings: OpeningRule; readonly matchesPerPairing: number },
  seed: number,
): string[][] {
  const count = Math.ceil(settings.matchesPerPairing / 2);
  switch (settings.openings) {
    case 'none':
      return Array.from({ length: count }, () => []);
    case 'paired':
      return makeOpenings(game, settings, count, seed);
    case 'mixed':
      return [[], ...makeLevelOpenings(game, settings, count - 1, seed)];
  }
}

/** Random first moves, all different where the game has enough. None ends the match. */
export function makeOpenings(game: Game, settings: MatchSettings, count: number, seed: number): string[][] {
  return drawOpenings(game, settings, count, seed, TRIES.new, () => true);
}

/** Like `makeOpenings`, but leaves out those that favour one seat, if the game has enough others. */
export function makeLevelOpenings(
  game: Game,
  settings: MatchSettings,
  count: number,
  seed: number,
): string[][] {
  let searchLeft = SEARCH.all;
  return drawOpenings(game, settings, count, seed, TRIES.level, (rules, progress) => {
    if (rules.isLevel !== undefined) return rules.isLevel(progress.position);
    if (!isPlain(game, rules)) return true;
    const { decided, visited } = isDecided(rules, progress, Math.min(SEARCH.each, searchLeft));
    searchLeft -= visited;
    return !decided;
  });
}

function drawOpenings(
  game: Game,
  settings: MatchSettings,
  count: number,
  seed: number,
  tries: number,
  isWanted: (rules: Rules, progress: Progress) => boolean,
): string[][] {
  // Chance varies the matches of such a game, and a move that is legal in one deal may not be in another.
  if (game.hasChance) return Array.from({ length: count }, () => []);
  const rules = rulesOf(game, settings);
  const random = seededRandom(seed, STREAM);
  const playAtRandom = (): Progress => {
    let progress = startOf(game, rules, settings);
    for (let turn = 0; turn < game.openingTurns && outcomeOf(rules, progress) === null; turn++) {
      let next: Progress | string = progress;
      do {
        const moves = legalMovesOf(rules, next);
        next = advance(rules, next, moves[Math.floor(random() * moves.length)]);
      } while (typeof next !== 'string' && isMidTurn(next));
      if (typeof next === 'string' || outcomeOf(rules, next) !== null) break;
      progress = next;
    }
    return progress;
  };

  const taken = new Set<string>();
  const unwanted = new Set<string>();
  return Array.from({ length: count }, () => {
    // If no try gives what is wanted, a new opening is still better than one that is already taken.
    let best: string[] | undefined;
    let opening: string[] = [];
    for (let tried = 0; tried < tries; tried++) {
      const progress = playAtRandom();
      opening = movesOf(progress);
      const key = opening.join(' ');
      if (taken.has(key)) continue;
      best = opening;
      if (!unwanted.has(key) && isWanted(rules, progress)) break;
      unwanted.add(key);
    }
    best ??= opening;
    taken.add(best.join(' '));
    return best;
  });
}
