import { InvalidArgumentError, Option } from 'commander';
import type { Game } from '#core/game/game.ts';
import { makeOpenings, openingsOfPairing } from '#core/match/openings.ts';
import { DEFAULT_MATCHES_PER_PAIRING, type MatchSettings } from '#core/match/settings.ts';
import { warn } from '../output.ts';

export interface OpeningOptions {
  readonly openings?: number | 'mixed';
  readonly matches?: number;
  readonly seed: number;
}

export function openingsOption(most: number): Option {
  return new Option(
    '--openings <n|mixed>',
    'start matches after a few random moves: n such openings, each played from every seat, or "mixed" as in a contest',
  ).argParser((text) => {
    if (text === 'mixed') return text;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be "mixed", or a whole number from 1 to ${most}.`);
  });
}

/** How many matches to play. By default, every strategy has every seat equally often. */
export function countMatches({ seats = 2 }: MatchSettings, { openings, matches }: OpeningOptions): number {
  if (typeof openings !== 'number') return matches ?? seats * Math.ceil(DEFAULT_MATCHES_PER_PAIRING / seats);
  if (matches !== undefined && (matches < seats * openings || matches % seats !== 0))
    warn(
      `--matches ${matches} does not play each opening from ${seats === 2 ? 'both seats, which takes two' : `every seat, which takes ${seats}`} matches.`,
    );
  return matches ?? seats * openings;
}

/** Returns `count` openings. Each is played once from every seat. */
export function chosenOpenings(
  game: Game,
  settings: MatchSettings,
  { openings, seed }: OpeningOptions,
  count: number,
): string[][] {
  if (openings !== undefined && game.hasChance) warn(`${game.name} has chance, and so no openings.`);
  const drawn =
    typeof openings === 'number'
      ? makeOpenings(game, settings, openings, seed)
      : openingsOfPairing(
          game,
          { ...settings, openings: openings ?? 'none', matchesPerPairing: 2 * count },
          seed,
        );
  return Array.from({ length: count }, (_, index) => drawn[index % drawn.length]);
}
