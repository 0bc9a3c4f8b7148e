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
    'start matches after a few random moves: n such openings, each played twice, or "mixed" as in a contest',
  ).argParser((text) => {
    if (text === 'mixed') return text;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be "mixed", or a whole number from 1 to ${most}.`);
  });
}

/** Returns one opening for each match of a pairing, so its length is the number of matches. */
export function chosenOpenings(
  game: Game,
  settings: MatchSettings,
  { openings, matches, seed }: OpeningOptions,
): string[][] {
  const isCount = typeof openings === 'number';
  const length = matches ?? (isCount ? 2 * openings : DEFAULT_MATCHES_PER_PAIRING);
  if (isCount && (length < 2 * openings || length % 2 === 1))
    warn(`--matches ${length} does not play each opening from both seats, which takes two matches.`);
  const drawn = isCount
    ? makeOpenings(game, settings, openings, seed)
    : openingsOfPairing(game, { ...settings, openings: openings ?? 'none', matchesPerPairing: length }, seed);
  return Array.from({ length }, (_, index) => drawn[(index >> 1) % drawn.length]);
}
