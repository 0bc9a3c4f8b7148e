import { z } from 'zod';
import type { Artist, Game } from '#core/game/game.ts';
import { makeMatchSettings, makeRuleSettings, RANGES } from '#core/match/settings.ts';

/** A game cannot have one of these ids, because `joute/<id>` would then hide one of Joute's own modules. */
const RESERVED = ['game', 'strategy', 'search', 'house', 'globals'];

const method = z.function();
const label = z.string();

export const idSchema = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,39}$/, 'must be lower-case letters, digits and hyphens')
  .refine((id) => !RESERVED.includes(id), 'is a name that Joute keeps for itself');

const gameSchema = z.object({
  id: idSchema,
  name: z.string().min(1),
  version: z.int32().min(1),
  maxTurns: z.int().min(RANGES.maxTurns.min).max(RANGES.maxTurns.max),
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
    }),
  ),
  checkOpponent: z.string(),
  sparringOpponent: z.string().optional(),
  rules: method,
});
const rulesSchema = z.object({
  start: z.union([z.object({}), z.array(z.unknown())]),
  toMove: method,
  legalMoves: method,
  play: method,
  outcome: method,
  board: method,
});
const artistSchema = z.object({ text: method, picture: method, locate: method });

/** Checks that a game exports what its types require, since nothing type-checks it when it is loaded. */
export function checkShape(game: Game, artist: Artist): void {
  check("game.ts's default export", gameSchema, game);
  check('what rules() returns', rulesSchema, game.rules(makeRuleSettings(game)));
  check("picture.ts's default export", artistSchema, artist);
  makeMatchSettings(game);
}

function check(what: string, schema: z.ZodType, value: unknown): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue !== undefined)
    throw new Error(`in ${what}, ${[issue.path.join('.'), issue.message].filter(Boolean).join(': ')}`);
}
