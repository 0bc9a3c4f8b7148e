import { InputError, messageOf } from '../errors.ts';
import type { Game, RuleSettings, Setting } from '../game/game.ts';

import { outcomeOf, startOf } from '../game/progress.ts';

/** All that a match needs besides its game, players and seed. */
export interface MatchSettings {
  readonly moveMs: number;
  readonly maxTurns: number;
  readonly rules: RuleSettings;
}

/**
 * Which matches start after a few random moves: none, all (`paired`), or all but a pairing's first two
 * (`mixed`). Each opening is played from both seats, and every pairing has the same ones.
 */
export const OPENING_RULES = ['mixed', 'none', 'paired'] as const;
export type OpeningRule = (typeof OPENING_RULES)[number];

export interface ContestSettings extends MatchSettings {
  readonly matchesPerPairing: number;
  readonly openings: OpeningRule;
  /** The points from first place down. Lower ranks get the last figure. `null` means the default formula. */
  readonly pointsByRank: number[] | null;
  /** If it is given, it replaces the ranks: a team earns the highest points among the references that it beats. */
  readonly pointsByReference?: { name: string; points: number }[] | null;
  readonly practice: boolean;
  /** Whether strategies may import `joute/search`. */
  readonly search: boolean;
}

export const DEFAULT_MOVE_MS = 500;
export const DEFAULT_MATCHES_PER_PAIRING = 10;

/** The API's defaults. The site, the first start and the demo choose `mixed` openings instead. */
export const CONTEST_DEFAULTS: Omit<ContestSettings, keyof MatchSettings> = {
  matchesPerPairing: DEFAULT_MATCHES_PER_PAIRING,
  openings: 'none',
  pointsByRank: null,
  practice: true,
  search: true,
};

export const RANGES = {
  moveMs: { min: 1, max: 10_000 },
  maxTurns: { min: 1, max: 2000 },
  matchesPerPairing: { min: 1, max: 1000 },
} as const;

export interface ChosenSettings {
  readonly moveMs?: number;
  readonly maxTurns?: number;
  readonly rules?: Readonly<Record<string, unknown>>;
}

/** Fills in the game's defaults. Throws an InputError if no match can be played with these settings. */
export function makeMatchSettings(game: Game, chosen: ChosenSettings = {}): MatchSettings {
  const { moveMs = DEFAULT_MOVE_MS, maxTurns = game.maxTurns } = chosen;
  const settings = { moveMs, maxTurns, rules: makeRuleSettings(game, chosen.rules) };
  const rules = game.rules(settings.rules);
  const outcome = outcomeOf(rules, startOf(rules, maxTurns));
  if (outcome !== null)
    throw new InputError(`With these settings a match is over before it starts (${outcome.reason}).`);
  return settings;
}

/** Refuses rules that the game does not have or cannot play. */
export function makeRuleSettings(game: Game, chosen: ChosenSettings['rules'] = {}): RuleSettings {
  const names = Object.keys(game.settings);
  for (const name of Object.keys(chosen)) {
    if (names.includes(name)) continue;
    const known = names.length > 0 ? `Its settings are ${names.join(', ')}.` : 'It has none.';
    throw new InputError(`${game.name} has no setting "${name}". ${known}`);
  }
  const rules = Object.fromEntries(
    Object.entries(game.settings).map(([name, setting]) => [
      name,
      checkValue(name, setting, chosen[name] ?? setting.default),
    ]),
  );
  try {
    game.rules(rules);
  } catch (error) {
    throw new InputError(`${game.name} cannot be played with these settings: ${messageOf(error)}`);
  }
  return rules;
}

function checkValue(name: string, setting: Setting, value: unknown): RuleSettings[string] {
  const refuse = (wanted: string): never => {
    throw new InputError(`The setting "${name}" must be ${wanted}, not ${JSON.stringify(value)}.`);
  };
  switch (setting.type) {
    case 'boolean':
      return typeof value === 'boolean' ? value : refuse('true or false');
    case 'text':
      // PostgreSQL cannot store a NUL character, or half of a UTF-16 surrogate pair.
      return typeof value === 'string' && value.isWellFormed() && !value.includes('\0')
        ? value
        : refuse('text');
    case 'integer': {
      const { min, max } = setting;
      const fits = typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
      return fits ? value : refuse(`a whole number from ${min} to ${max}`);
    }
  }
}
