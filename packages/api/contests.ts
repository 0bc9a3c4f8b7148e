import { z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { settingsSchema } from '#core/match/settings-schema.ts';
import { printable } from '#core/text/text.ts';
import { chosenTime, FOR_ANYONE, id, type Routes, SLUG, time } from './common.ts';
import { refusal } from './messages/message.ts';
import { nameSchema } from './names.ts';
import { chosenSettings } from './settings.ts';
import { stageView } from './stages.ts';

const timeZone = z.string().refine(isTimeZone, refusal('invalid-request.time-zone'));

function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}

const announcement = z.object({ id, text: z.string(), at: time });

const anyContest = z.object({
  slug: z.string(),
  name: z.string(),
  registrationOpen: z.boolean(),
  confirmsTeams: z
    .boolean()
    .describe('A team that signed itself up plays for points only once an organizer has confirmed it'),
  sealed: z.boolean().describe('Its finals start sealed'),
  schedule: z
    .object({ timeZone: z.string(), opening: time.nullable(), deadline: time.nullable() })
    .catchall(time.nullable())
    .describe("Any other key is a stage's, and gives its start"),
  stages: z.array(stageView),
  announcements: z.array(announcement).describe('Newest first'),
});

const contestView = anyContest.extend({
  game: z.string(),
  settings: settingsSchema,
  references: z.array(z.string()).describe("The names of the organizers' own strategies that can be played"),
});

/** Until `schedule.opening`, only organizers see a contest's game and settings. */
export const publicContest = z.union([contestView, anyContest.extend({ game: z.null() })]);

const newAnnouncement = z.strictObject({
  text: z
    .string()
    .overwrite((text) => printable(text.replace(/\r\n?/g, '\n').trim()))
    .min(1)
    .max(LIMITS.announcementLength),
});

const newContest = z.strictObject({
  slug: z.string().regex(SLUG, refusal('invalid-request.slug')),
  name: nameSchema,
  game: z.string().optional().describe('It is needed unless `copyOf` is given'),
  copyOf: z
    .string()
    .optional()
    .describe(
      "Another contest's slug. It gives the game, settings, stages and references. The other fields change the copy",
    ),
  settings: chosenSettings.optional(),
  sealed: z.boolean().optional(),
  confirmsTeams: z.boolean().optional(),
  timeZone: timeZone.optional(),
  opening: chosenTime.optional(),
});

const contestChange = z
  .strictObject({
    name: nameSchema,
    registrationOpen: z.boolean(),
    confirmsTeams: z.boolean(),
    sealed: z.boolean(),
    settings: chosenSettings,
    schedule: z
      .object({ timeZone, opening: chosenTime, deadline: chosenTime })
      .partial()
      .catchall(chosenTime),
  })
  .partial();

export type ContestView = z.infer<typeof contestView>;
export type PublicContest = z.infer<typeof publicContest>;
export type NewContest = z.infer<typeof newContest>;
export type ContestChange = z.infer<typeof contestChange>;

export const contestRoutes = {
  'GET /contests': {
    summary: 'The contests',
    ...FOR_ANYONE.listing,
    answer: z.object({ contests: z.array(publicContest) }),
  },
  'POST /contests': {
    summary: 'Makes a contest, or a copy of one without its teams, times and results',
    who: 'organizer',
    body: newContest,
    status: 201,
    answer: contestView,
  },
  'GET /contests/:slug': {
    summary: 'A contest',
    ...FOR_ANYONE.listing,
    answer: publicContest,
  },
  'PATCH /contests/:slug': {
    summary: 'Changes a contest. Matches already played keep their settings',
    who: 'organizer',
    body: contestChange,
    answer: contestView,
  },
  'DELETE /contests/:slug': {
    summary: 'Removes a contest, with its teams, their members, uploads, matches and audit log',
    who: 'organizer',
    query: z.object({ confirm: z.string().optional().describe("The contest's slug, again") }),
    answer: z.object({ slug: z.string() }),
  },
  'POST /contests/:slug/announcements': {
    summary: "Shows a text on every open page, and keeps it on the contest's page",
    who: 'organizer',
    body: newAnnouncement,
    status: 201,
    answer: announcement,
  },
  'DELETE /announcements/:id': {
    summary: 'Removes an announcement',
    who: 'organizer',
    answer: z.object({ id }),
  },
  'GET /contests/:slug/archive.zip': {
    summary:
      "The contest's settings, teams, standings, entries and match records, which `joute verify` checks, with a site that opens from disk",
    who: 'organizer',
    answer: 'application/zip',
  },
} as const satisfies Routes;
