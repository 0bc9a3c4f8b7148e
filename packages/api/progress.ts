// How each team is getting on over a term.
import { z } from 'zod';
import { count, FOR_ANYONE, id, type Routes } from './common.ts';

const helpRow = z.object({
  teamId: id,
  idleDays: count
    .nullable()
    .describe('The whole days that it has gone without an upload, if that is a week or more'),
  rejections: count
    .nullable()
    .describe('How many of its latest uploads were rejected, if that is three or more'),
  fault: z
    .union([z.object({ match: id }), z.object({ friendly: z.string() })])
    .nullable()
    .describe(
      "A match in which its entry made a fault: a tournament's by its id, or the ladder's by its key",
    ),
});

const ranks = z.object({
  stages: z
    .array(
      z.object({
        key: z.string(),
        name: z.string(),
        tournament: id,
        teams: count.describe('How many teams have a rank in it'),
      }),
    )
    .describe('The stages that have a finished run that is not sealed, each with the latest such run'),
  rows: z.array(z.object({ teamId: id, ranks: z.array(id.nullable()).describe('By stage') })),
});

export type HelpRow = z.infer<typeof helpRow>;
export type Ranks = z.infer<typeof ranks>;

export const progressRoutes = {
  'GET /contests/:slug/help': {
    summary: 'The teams that need help: no upload for a week, a run of rejections, or an entry that faults',
    who: 'organizer',
    answer: z.object({ teams: z.array(helpRow) }),
  },
  'GET /contests/:slug/ranks': {
    summary: "Each team's rank in each stage. A sealed run is left out until it is revealed",
    ...FOR_ANYONE.asRevealed,
    query: z.object({
      team: z.coerce.number().int().min(1).optional().describe("Gives only this team's row, by its id"),
    }),
    answer: ranks,
  },
} as const satisfies Routes;
