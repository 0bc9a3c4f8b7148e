import { z } from 'zod';
import type { Artist, Game, Rules } from '#core/game/game.ts';
import { makeMatchSettings, makeRuleSettings, RANGES, rulesOf, seatsOf } from '#core/match/settings.ts';

/** A game cannot have one of these ids, because `joute/<id>` would then hide one of Joute's own modules. */
const RESERVED = ['game', 'strategy', 'search', 'house', 'globals'];

const method = z.function();
const label = z.string();
const seatCount = z.int().min(RANGES.seats.min).max(RANGES.seats.max);

export const idSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, 'must be lower-case letters, digits and hyphens')
  .refine((id) => !RESERVED.includes(id), 'is a name that Joute keeps for itself');

const gameSchema = z.object({
  id: idSchema,
  name: z.string().min(1),
  version: z.int32().min(1),
  maxTurns: z.int().min(RANGES.maxTurns.min).max(RANGES.maxTurns.max),
  seats: z
    .object({ min: seatCount, max: seatCount, default: seatCount })
    .refine(
      (seats) => seats.min <= seats.default && seats.default <= seats.max,
      'default must be from min to max',
    )
    .optional(),
  hasChance: z.boolean().optional(),
  rankBy: z.enum(['score', 'wins']).optional(),
  settings: z.record(
    z.string(),
    z.discriminatedUnion('type', [
      z.object({ label, type: z.literal('integer'), default: z.int(), min: z.int(), max: z.int() }),
      z.object({ label, type: z.literal('boolean'), default: z.boolean() }),
      z.object({ label, type: z.literal('text'), default: z.string() }),
    ]),
  ),
  openingTurns: z.int().min(0),
  house: z.record(
    z.string().regex(/^[\w-]+$/),
    z.object({
      file: z.string(),
      kit: z.enum(['source', 'minified', 'nothing']),
      ladder: z.boolean().optional(),
      practiceMs: z.int().min(1).optional(),
    }),
  ),
  checkOpponent: z.string(),
  sparringOpponent: z.string().optional(),
  rules: method,
});
const rulesSchema = z.object({
  start: z.union([z.object({}), z.array(z.unknown()), method]),
  toMove: method,
  legalMoves: method,
  play: method.optional(),
  playAll: method.optional(),
  secrets: z.object({ view: method, sample: method, isTold: method }).optional(),
  outcome: method,
  board: method,
});
const artistSchema = z.object({
  text: method,
  picture: method,
  locate: method,
  measures: z.record(z.string(), z.object({ read: method, advise: method })).optional(),
});

/** Checks that a game exports what its types require, since nothing type-checks it when it is loaded. */
export function checkShape(game: Game, artist: Artist): void {
  check("game.ts's default export", gameSchema, game);
  const rules = rulesOf(game, { rules: makeRuleSettings(game), seats: seatsOf(game).default });
  check('what rules() returns', rulesSchema, rules);
  const problem = findGap(game, rules);
  if (problem !== null) throw new Error(problem);
  check("picture.ts's default export", artistSchema, artist);
  makeMatchSettings(game);
}

/** Some members are needed only by a game that has certain others. */
function findGap(game: Game, rules: Rules): string | null {
  const { min, max } = seatsOf(game);
  if (!rules.play && !rules.playAll) return 'the rules need play(), or playAll() where seats move together';
  if (typeof rules.start === 'function' && !game.hasChance)
    return 'start is a function, so the game must say hasChance: true';
  if (max > 2 && !rules.forfeit)
    return 'a game for more than two needs forfeit(), so that the others can play on after a fault';
  if (rules.scores && !game.rankBy) return "a game with scores() must say rankBy: 'score' or 'wins'";
  if (game.rankBy && !rules.scores) return 'a game with rankBy needs scores()';
  if (min === 1 && game.rankBy !== 'score') return "a game for one needs scores(), and rankBy: 'score'";
  // Otherwise a strategy could keep a good score by making a fault.
  if (max > 1 && game.rankBy === 'score' && !rules.forfeit)
    return 'a game that is ranked by score needs forfeit(), to say what a fault costs';
  return null;
}

function check(what: string, schema: z.ZodType, value: unknown): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue !== undefined)
    throw new Error(`in ${what}, ${[issue.path.join('.'), issue.message].filter(Boolean).join(': ')}`);
}
