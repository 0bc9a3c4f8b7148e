import { InputError, messageOf } from '../errors.ts';
import type { Game, RuleSettings, Rules, Setting } from '../game/game.ts';
import { isPlain, outcomeOf, startOf } from '../game/progress.ts';
import { type AllowedId, DEFAULT_LANGUAGE, type LanguageId, sourceLanguages } from '../languages.ts';
import { LIMITS } from '../limits.ts';
import { seededRandom } from '../random.ts';

/** All that a match needs besides its game, players and seed. */
export interface MatchSettings {
  readonly moveMs: number;
  /** It replaces `moveMs` for strategies in these languages. A record has each seat's `budgets` instead. */
  readonly languageMoveMs: Partial<Record<LanguageId, number>>;
  readonly maxTurns: number;
  readonly rules: RuleSettings;
  readonly seats: number;
}

/**
 * Which matches start after a few random moves: none, all (`paired`), or all but a pairing's first two
 * (`mixed`). Each opening is played from both seats, and every pairing has the same ones.
 */
export const OPENING_RULES = ['mixed', 'none', 'paired'] as const;
export type OpeningRule = (typeof OPENING_RULES)[number];

export interface ContestSettings extends MatchSettings {
  /** The game's own, if it has scores. It is kept here so that results can be ranked without the game. */
  readonly rankBy?: Game['rankBy'];
  readonly matchesPerPairing: number;
  readonly openings: OpeningRule;
  /** What a drawn match counts for in a two-seat ranking by wins, from 0 to 1. */
  readonly drawWorth: number;
  /** The points from first place down. Lower ranks get the last figure. `null` means the default formula. */
  readonly pointsByRank: number[] | null;
  /** What first place earns in that formula. With `null`, it follows from how well the winner played. */
  readonly topPoints: number | null;
  /** If it is given, it replaces the ranks: a team earns the highest points among the references that it beats. */
  readonly pointsByReference: { name: string; points: number }[] | null;
  readonly practice: boolean;
  /** On a `rated` ladder, a new entry plays only a few of the others. */
  readonly ladder: 'round-robin' | 'rated';
  /** Whether strategies may import `joute/search`. */
  readonly search: boolean;
  /** Whether reports point out mistakes, with a better move for each. */
  readonly coach: boolean;
  /** The size limit of a strategy. */
  readonly uploadMb: number;
  /** What strategies may be written in. `sourceLanguages` leaves WebAssembly out. */
  readonly languages: AllowedId[];
}

export const DEFAULT_MOVE_MS = 500;
export const DEFAULT_MATCHES_PER_PAIRING = 10;

/** Stored settings lack those that did not exist yet, and rely on these. To change one, migrate them. */
export const CONTEST_DEFAULTS: Omit<ContestSettings, 'moveMs' | 'maxTurns' | 'rules' | 'seats'> = {
  languageMoveMs: {},
  matchesPerPairing: DEFAULT_MATCHES_PER_PAIRING,
  openings: 'mixed',
  drawWorth: 0,
  pointsByRank: null,
  topPoints: null,
  pointsByReference: null,
  practice: true,
  ladder: 'round-robin',
  search: true,
  coach: true,
  uploadMb: 1,
  languages: [DEFAULT_LANGUAGE],
};

export const RANGES = {
  moveMs: { min: 1, max: 10_000 },
  maxTurns: { min: 1, max: 50_000 },
  seats: { min: 1, max: 8 },
  matchesPerPairing: { min: 1, max: 1000 },
  uploadMb: { min: 1, max: LIMITS.uploadMb },
} as const;

export interface ChosenSettings {
  readonly moveMs?: number;
  readonly languageMoveMs?: MatchSettings['languageMoveMs'];
  readonly maxTurns?: number;
  readonly seats?: number;
  readonly rules?: Readonly<Record<string, unknown>>;
}

/** Fills in the game's defaults. Throws an InputError if no match can be played with these settings. */
export function makeMatchSettings(game: Game, chosen: ChosenSettings = {}): MatchSettings {
  const { moveMs = DEFAULT_MOVE_MS, languageMoveMs = {}, maxTurns = game.maxTurns } = chosen;
  const seats = chooseSeats(game, chosen.seats);
  const settings = {
    moveMs,
    languageMoveMs,
    maxTurns,
    rules: makeRuleSettings(game, chosen.rules, seats),
    seats,
  };
  const rules = rulesOf(game, settings);
  const outcome = outcomeOf(rules, startOf(game, rules, settings, seededRandom(0, 0)));
  if (outcome !== null)
    throw new InputError(`With these settings a match is over before it starts (${outcome.reason}).`);
  return settings;
}

/** A game that always has two seats is not given their number, since its function may have an optional argument. */
export function rulesOf(game: Game, { rules, seats }: Pick<MatchSettings, 'rules' | 'seats'>): Rules {
  return game.seats === undefined
    ? (game as Game & { rules(settings: RuleSettings): Rules }).rules(rules)
    : game.rules(rules, seats);
}

export function isPlainGame(game: Game, settings: Pick<MatchSettings, 'rules' | 'seats'>): boolean {
  return isPlain(game, rulesOf(game, settings));
}

export function moveMsOf(
  settings: Pick<MatchSettings, 'moveMs' | 'languageMoveMs'>,
  language: LanguageId,
): number {
  return settings.languageMoveMs[language] ?? settings.moveMs;
}

/** The most that any strategy of the contest has for a decision. */
export function longestMoveMs(settings: ContestSettings): number {
  return Math.max(...sourceLanguages(settings).map((language) => moveMsOf(settings, language)));
}

export function seatsOf(game: Pick<Game, 'seats'>): NonNullable<Game['seats']> {
  return game.seats ?? { min: 2, max: 2, default: 2 };
}

/** The seats of a match with these settings, in order. */
export function everySeat({ seats }: Pick<MatchSettings, 'seats'>): number[] {
  return Array.from({ length: seats }, (_, seat) => seat);
}

function chooseSeats(game: Game, chosen = seatsOf(game).default): number {
  const { min, max } = seatsOf(game);
  if (chosen >= min && chosen <= max) return chosen;
  throw new InputError(
    min === max
      ? `The number of players in ${game.name} is ${min}, not ${chosen}.`
      : `The number of players in ${game.name} is from ${min} to ${max}, not ${chosen}.`,
  );
}

/** Refuses rules that the game does not have or cannot play. */
export function makeRuleSettings(
  game: Game,
  chosen: ChosenSettings['rules'] = {},
  seats = seatsOf(game).default,
): RuleSettings {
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
    rulesOf(game, { rules, seats });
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
