import { type ZodType, z } from 'zod';
import type { Setting } from '#core/game/game.ts';
import { DEFAULT_LANGUAGE, LANGUAGE_IDS } from '#core/languages.ts';
import { count, DOWNLOAD, FOR_ANYONE, id, language, type Routes } from './common.ts';

const named = z.object({ name: z.string(), label: z.string() });
const setting = z.union([
  named.extend({ type: z.literal('integer'), default: z.number(), min: z.number(), max: z.number() }),
  named.extend({ type: z.literal('boolean'), default: z.boolean() }),
  named.extend({ type: z.literal('text'), default: z.string() }),
]) satisfies ZodType<Setting>;

const gameSummary = z.object({
  id: z.string(),
  name: z.string(),
  maxTurns: count,
  seats: z.object({ min: count, max: count, default: count }),
  hasChance: z.boolean(),
  isPlain: z
    .boolean()
    .describe('With its default settings, its two seats take turns, and it has no chance, secrets or scores'),
  settings: z.array(setting),
});

const gameView = gameSummary.extend({
  rules: z.string().describe('The rule page, in Markdown'),
  checkOpponent: z.string(),
  house: z.array(z.string()).describe('The names of the house strategies'),
});

const texts = z.record(z.string(), z.string());
const editorTypes = z.object({
  options: z.record(z.string(), z.unknown()).describe("A tsconfig's options"),
  files: texts,
  python: z.string().describe('The same types, as a Python stub'),
  messages: texts.optional().describe("TypeScript's errors, in a language other than English"),
});

export type GameSummary = z.infer<typeof gameSummary>;
export type GameView = z.infer<typeof gameView>;
export type EditorTypes = z.infer<typeof editorTypes>;

const query = z.object({ language });
const ofVersion = z.object({
  version: z.coerce.number().pipe(id).optional().describe('An earlier version of the rules'),
});

/** A game that only a hidden contest plays is not there for the public. */
export const gameRoutes = {
  'GET /games': {
    summary: 'The games',
    ...FOR_ANYONE.listing,
    answer: z.object({ games: z.array(gameSummary) }),
  },
  'GET /games/:id': {
    summary: 'A game, with its rule page',
    ...FOR_ANYONE.listing,
    query,
    answer: gameView,
  },
  'GET /games/:id/game.js': {
    summary: 'The rules of a game, as an ES module',
    ...FOR_ANYONE.listing,
    query: ofVersion,
    answer: 'text/javascript',
  },
  'GET /games/:id/picture.js': {
    summary: 'The picture of a game, as an ES module',
    ...FOR_ANYONE.listing,
    query: ofVersion,
    answer: 'text/javascript',
  },
  'GET /games/:id/types': {
    summary: "The types of a game's strategies, for the site's editor",
    ...FOR_ANYONE.listing,
    query,
    answer: editorTypes,
  },
  'GET /games/:id/starter': {
    summary: 'The starter file',
    ...FOR_ANYONE.listing,
    query: query.extend({ writtenIn: z.enum(LANGUAGE_IDS).default(DEFAULT_LANGUAGE) }),
    answer: DOWNLOAD,
  },
  'GET /games/:id/opponent': {
    summary: "The source of the upload check's opponent",
    ...FOR_ANYONE.listing,
    answer: DOWNLOAD,
  },
  'GET /phrases/fr': {
    summary: "The French for the games' own words",
    ...FOR_ANYONE.listing,
    answer: texts,
  },
  'GET /kit/joute-kit.tgz': {
    summary: "The teams' kit, as an npm package",
    isPrepared: true,
    ...FOR_ANYONE.listing,
    answer: DOWNLOAD,
  },
  'GET /kit/:edition/joute-worker.tgz': {
    summary:
      "The workers' kit, as an npm package that has no game and needs no registry. `edition` only keeps npm from using an older one",
    isPrepared: true,
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    answer: DOWNLOAD,
  },
} as const satisfies Routes;
