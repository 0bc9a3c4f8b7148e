import { z } from 'zod';
import { LANGUAGE_IDS } from '#core/languages.ts';
import { count, DOWNLOAD, FOR_ANYONE, flag, id, type Routes, repeatable, said, time } from './common.ts';
import { teamView } from './teams.ts';

export const submissionView = z.object({
  id,
  status: z.enum(['checking', 'accepted', 'rejected']),
  message: z.string(),
  said,
  warnings: z.array(z.string()).describe('What may lose it matches, though it was accepted'),
  warningReplays: z
    .array(z.string().nullable())
    .describe('For each warning, the key of the friendly that shows it'),
  fileName: z.string(),
  contents: z
    .object({ entry: z.string(), unused: z.array(z.string()), unusedCount: count })
    .optional()
    .describe(
      'For a zip that compiled: the file that plays, and the first of those that are known to play no part',
    ),
  receivedAt: time,
  sha256: z.string(),
  place: count.nullable().describe('Its place in the line for a check: 1 is next, and 0 is being checked'),
});

const collectedRow = z.object({
  key: z.string().describe('Names this file in `leaveOut` and `give`'),
  path: z.string().describe('With its folders, and the zips that it is in'),
  fileName: z.string(),
  team: teamView.nullable(),
  candidates: z
    .array(teamView)
    .optional()
    .describe('For a strategy whose team is in doubt, the teams that it may belong to'),
  fate: z
    .enum([
      'new',
      'replaces',
      'unchanged',
      'outdated',
      'repeated',
      'ambiguous',
      'too-large',
      'withdrawn',
      'no-team',
      'misnamed',
      'disputed',
      'other-file',
      'left-out',
      'damaged',
      'encrypted',
      'not-zip',
      'part',
      'language-off',
      'unknown-author',
      'earlier-attempt',
      'platform-file',
    ])
    .describe('Only `new` and `replaces` are submitted, each with every `part` that it imports'),
  isLate: z.literal(true).optional().describe('The course platform marked it as late'),
  submission: id.optional(),
});

const collectionChoices = z.object({
  leaveOut: repeatable(z.string()).default([]).describe("A file's key"),
  give: repeatable(z.string().regex(/^\w+:\d+$/))
    .default([])
    .describe("A file's key, a colon and a team's id"),
});

const lookalike = z.object({
  teamId: id,
  kind: z.enum(['starter', 'house', 'sample', 'team']),
  name: z.string(),
  likeness: z.number().describe('From 0 to 1'),
});

const flags = z.object({
  lookalikes: z.array(lookalike),
  forbiddenSearch: z
    .array(id)
    .describe(
      'The teams whose entry imports `joute/search`, and was accepted before the contest turned it off',
    ),
  forbiddenLanguage: z.array(id).describe('The teams whose entry is in a language that is now turned off'),
});

const projectView = z.object({
  language: z.enum(LANGUAGE_IDS),
  files: z
    .array(
      z.object({
        path: z.string(),
        text: z.string(),
        unshown: z
          .object({ size: count, sha256: z.string() })
          .optional()
          .describe('It is binary or too long, and its `text` is empty'),
      }),
    )
    .describe('The entry, then all that it imports'),
});

export type SubmissionView = z.infer<typeof submissionView>;
export type CollectedRow = z.infer<typeof collectedRow>;
export type CollectionChoices = z.infer<typeof collectionChoices>;
export type Lookalike = z.infer<typeof lookalike>;
export type ProjectView = z.infer<typeof projectView>;
export type Flags = z.infer<typeof flags>;

const stageEntry = z.object({
  stage: z.string().describe('Its key'),
  entry: id.nullable(),
  isOver: z.boolean().describe('It has been played with this deadline, and has no start to come'),
});
export type StageEntry = z.infer<typeof stageEntry>;

const history = z.object({
  submissions: z.array(submissionView),
  entry: id.nullable().describe('The upload that plays'),
  closedStages: z
    .array(stageEntry)
    .optional()
    .describe(
      "The stages that take no more uploads, by their deadline or despite the team's extension, if there are any, each with the upload that counts in it",
    ),
});

const submitting = {
  who: 'team',
  hidden: 'refused',
  sealed: 'open',
  query: z.object({
    basedOn: z.coerce
      .number()
      .int()
      .min(0)
      .optional()
      .describe("The team's newest upload that the sender knows of, or 0 for none"),
  }),
  limit: 'uploads',
  isInOrder: true,
  status: 202,
  answer: submissionView.extend({
    tooLateFor: z
      .array(z.object({ key: z.string(), name: z.string() }))
      .optional()
      .describe("During the team's extension, the stages that have started without this upload, if any have"),
  }),
} as const;

export const submissionRoutes = {
  'POST /contests/:slug/submissions': {
    summary: 'Uploads a strategy: one file, or a zip of a project',
    upload: 'file',
    ...submitting,
  },
  'POST /submissions/:id/restore': {
    summary: 'Submits an older upload again, which makes it the entry once it is accepted',
    ...submitting,
    who: 'team or organizer',
  },
  'POST /submissions/:id/set-aside': {
    summary:
      'Takes an upload that is accepted or stuck out of play, so that the one before it is the entry again',
    who: 'organizer',
    answer: submissionView,
  },
  'GET /contests/:slug/submissions': {
    summary: "The team's uploads, newest first",
    who: 'team',
    hidden: 'refused',
    sealed: 'open',
    answer: history,
  },
  'GET /teams/:id/submissions': {
    summary: "A team's uploads, newest first",
    who: 'organizer',
    answer: history,
  },
  'GET /submissions/:id': {
    summary: 'An upload and its verdict, for its team and organizers',
    ...FOR_ANYONE.afterOpening,
    answer: submissionView,
  },
  'GET /submissions/:id/source': {
    summary: "An upload's file, for its team and organizers",
    ...FOR_ANYONE.afterOpening,
    answer: DOWNLOAD,
  },
  'GET /submissions/:id/files': {
    summary: "The text of an upload's files, for its team and organizers",
    ...FOR_ANYONE.afterOpening,
    answer: projectView,
  },
  'GET /submissions/:id/project': {
    summary: "The bytes of an upload's files, for its team's editor and for organizers",
    ...FOR_ANYONE.afterOpening,
    answer: z.object({
      entry: z.string().describe('The path of the file that plays'),
      isEntryGuessed: z.boolean().describe('The zip was rejected, because no file of it plainly plays'),
      files: z.array(z.object({ path: z.string(), base64: z.string() })),
    }),
  },
  'POST /contests/:slug/collect': {
    summary:
      "Submits hand-ins for their teams: uploaded ones, zips of them, or those in the server's submissions/",
    who: 'organizer',
    upload: 'files',
    query: collectionChoices.extend({ preview: flag, from: z.enum(['upload', 'folder']).default('upload') }),
    answer: z.object({ files: z.array(collectedRow) }),
  },
  'GET /contests/:slug/lookalikes': {
    summary:
      "Entries that are much like the starter file, a house strategy, a sample or another team's entry",
    who: 'organizer',
    answer: flags,
  },
} as const satisfies Routes;
