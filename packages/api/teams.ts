import { z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { roundPoints } from '#core/ranking/totals.ts';
import { printable } from '#core/text/text.ts';
import { chosenTime, count, flag, id, type Routes, repeatable, time } from './common.ts';
import { refusal } from './messages/message.ts';
import { nameSchema } from './names.ts';
import { COLUMN_ROLES } from './roster-columns.ts';

export const HIGHEST_NUMBER = 9999;

const newTeam = z.strictObject({ name: nameSchema, number: z.int().min(0).max(HIGHEST_NUMBER).optional() });

export const teamView = z.object({ id, number: count, name: z.string() });
const teamWithToken = teamView.extend({ token: z.string() });

export const teamStatus = z.object({
  withdrawn: z.boolean(),
  confirmed: z
    .boolean()
    .describe('It is false for a team that signed itself up, until an organizer confirms it'),
  disqualified: z.string().nullable().describe('The reason. Only the team and the organizers are told it'),
  deadline: time.nullable().describe('Its extension. Only the team and the organizers are told it'),
});

export const extension = z.object({
  deadline: time,
  isInForce: z.boolean().describe('It is false once the other teams have as long'),
  cannotWait: z
    .array(
      z.object({
        key: z.string(),
        name: z.string(),
        startsAt: time.nullable().describe('Its scheduled start, or `null` if it has already started'),
      }),
    )
    .describe('The stages that take the entries sooner, and so leave out what the team uploads after that'),
});

const reason = z
  .string()
  .overwrite((text) => printable(text.replace(/\s+/g, ' ').trim()))
  .min(1, refusal('invalid-request.no-reason'))
  .max(LIMITS.reasonLength);

const newAdjustment = z.strictObject({
  points: z
    .number()
    .min(-LIMITS.adjustmentPoints)
    .max(LIMITS.adjustmentPoints)
    .refine((points) => points !== 0 && points === roundPoints(points), refusal('invalid-request.adjustment'))
    .describe('Below 0, they are taken away. They have at most six decimals'),
  reason: reason.describe('Only the team and the organizers are told it'),
});
const adjustment = z.object({ id, points: z.number(), reason: z.string(), at: time });

const teamChange = newTeam
  .extend({
    withdrawn: z.boolean(),
    confirmed: z.boolean(),
    disqualified: reason.nullable().describe('A reason, or `null` to undo it'),
    deadline: chosenTime,
  })
  .partial();

const teamIds = z.array(id).max(HIGHEST_NUMBER + 1);

export const member = z
  .object({
    name: z.string(),
    email: z.string(),
    ids: z.array(z.string()).describe('Their numbers and logins, as the class list wrote them'),
  })
  .describe('A student. Any two of the three may be empty');

const rosterTeam = teamWithToken.partial({ id: true, token: true }).extend({
  isNew: z.boolean().describe('A new team has an id and a token once the roster is applied'),
  isNumberChosen: z.literal(true).optional().describe('The roster gave it no number, so Joute chose one'),
  listedAs: z.string().optional().describe('Another spelling in the roster that was taken for this team'),
  resembles: z
    .string()
    .optional()
    .describe('Another team, whose name differs from this new one only by punctuation or spaces'),
  members: z.array(member),
});

const memberChange = member.extend({
  from: z
    .string()
    .nullable()
    .describe('Their team until now. It is the same as `to` if only their name or address changes'),
  to: z.string().nullable(),
});

const oneColumn = z.string().optional().describe("A header's text, or `-` for no column");
const columns = repeatable(z.string()).optional().describe('It may be given once for each student of a row');
const rosterChoices = z.object({
  sheet: z.string().optional().describe("The name of a workbook's sheet"),
  teamColumn: oneColumn,
  numberColumn: oneColumn,
  nameColumn: columns,
  firstNameColumn: columns,
  emailColumn: columns,
  idColumn: columns.describe("It may be given once for each of a student's numbers and logins"),
  classColumn: oneColumn,
  classGroup: repeatable(z.string())
    .optional()
    .describe('Each group that is a class and no team, where a cell lists several, or `-` for none'),
  individuals: flag.optional().describe('Each student is a team'),
});

const classesChoice = z
  .enum(['apart', 'together'])
  .describe('Whether "Team 1" of two classes is two teams, or one');

const skippedRow = z
  .object({ row: count, text: z.string() })
  .describe("A row that is no student and no team, such as an assistant's or a test student's");

const gradebookPreview = z.object({
  matched: count.describe("The file's rows that get a grade"),
  unmatched: z
    .array(member.extend({ row: count }))
    .describe("The file's other students, whose cells stay as they came"),
  missing: z
    .array(member.extend({ team: z.string() }))
    .describe("The contest's students who are not in the file"),
  renamed: z
    .array(z.object({ name: z.string(), knownAs: z.string() }))
    .describe('The matched students whom the contest knows by another name'),
  byName: count.describe('The matched rows that only a name ties to a student'),
  replaced: count.describe('The matched rows that had another grade'),
  isAdded: z.boolean().describe('The file has no such column yet'),
  columns: z.array(z.string()).describe('The headers of the columns that may take the grades'),
});

const sessionView = z.object({
  organizer: z.boolean(),
  organizerName: z.string().optional().describe('A co-organizer has one'),
  team: teamView
    .extend({
      contest: z.string(),
      ...teamStatus.shape,
      members: z.array(member),
      extension: extension.optional(),
      adjustments: z.array(adjustment).optional().describe('Oldest first, if it has any'),
    })
    .nullable(),
  isRevoked: z.boolean().describe('The browser holds a link that no longer works'),
  now: time.describe("The server's clock, which decides the deadline"),
  publicUrl: z.string().nullable().describe('The address to put in links, if the operator gave one'),
});

export type NewTeam = z.infer<typeof newTeam>;
export type TeamChange = z.infer<typeof teamChange>;
export type TeamStatus = z.infer<typeof teamStatus>;
export type Extension = z.infer<typeof extension>;
export type NewAdjustment = z.infer<typeof newAdjustment>;
export type Adjustment = z.infer<typeof adjustment>;
export type TeamView = z.infer<typeof teamView>;
export type TeamWithToken = z.infer<typeof teamWithToken>;
export type RosterTeam = z.infer<typeof rosterTeam>;
export type Member = z.infer<typeof member>;
export type MemberChange = z.infer<typeof memberChange>;
export type ClassesChoice = z.infer<typeof classesChoice>;
export type SkippedRow = z.infer<typeof skippedRow>;
export type GradebookPreview = z.infer<typeof gradebookPreview>;
export type RosterChoices = z.infer<typeof rosterChoices>;
export type SessionView = z.infer<typeof sessionView>;

export const sessionRoutes = {
  'GET /session': {
    summary: 'Who is signed in',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    answer: sessionView,
  },
  'POST /session': {
    summary: 'Signs in with a token, by setting a cookie',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    body: z.strictObject({ token: z.string() }),
    answer: sessionView,
  },
  'DELETE /session': {
    summary: 'Signs out',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    answer: sessionView,
  },
} as const satisfies Routes;

export const teamRoutes = {
  'GET /contests/:slug/teams': {
    summary:
      'The teams that have not withdrawn. The public sees an unconfirmed one once it has an accepted upload',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    answer: z.object({ teams: z.array(teamView) }),
  },
  'POST /contests/:slug/teams': {
    summary: 'Adds a team. Anyone may while registration is open',
    who: 'anyone',
    hidden: 'open',
    sealed: 'open',
    body: newTeam,
    limit: 'sign-ups',
    status: 201,
    answer: teamWithToken,
  },
  'POST /contests/:slug/teams/import': {
    summary:
      'Applies a roster or a class list (.csv, .xlsx or .ods), all or none, and gives the new teams their tokens',
    who: 'organizer',
    upload: 'file',
    query: rosterChoices.extend({
      preview: flag,
      ignoreAccents: flag,
      publicNames: flag.describe('An individual\'s team has their name, and not "Team 3"'),
      classes: classesChoice.optional(),
    }),
    answer: z.object({
      teams: z.array(rosterTeam),
      withoutTeam: z.array(member).describe('They are not stored'),
      skipped: z.array(skippedRow),
      classes: classesChoice.nullable().describe('How a name that two classes use was read, if there is one'),
      changes: z.array(memberChange),
      emptied: z.array(z.string()).describe('The teams that lose all their members'),
      columns: z.array(z.string()).describe("The sheet's headers"),
      roles: z.array(z.enum([...COLUMN_ROLES, 'none'])).describe('What each column was taken for'),
    }),
  },
  'POST /contests/:slug/gradebook': {
    summary: "Gives back the CSV file that a gradebook exported, with each student's total in one column",
    who: 'organizer',
    upload: 'file',
    query: z.object({
      column: z.string().optional().describe("A header's text. The column is added if the file has none"),
      preview: flag,
    }),
    download: 'text/csv',
    answer: gradebookPreview,
  },
  'POST /contests/:slug/cards': {
    summary: 'Gives each team one more token, for a printed card. Earlier ones go on working',
    who: 'organizer',
    answer: z.object({ teams: z.array(teamWithToken) }),
  },
  'POST /contests/:slug/erase-people': {
    summary: "Removes every student's name, address and ids, and keeps the results",
    who: 'organizer',
    answer: z.object({ erased: count }),
  },
  'POST /contests/:slug/teams/confirm': {
    summary: 'Confirms these teams, and withdraws those, all or none',
    who: 'organizer',
    body: z.strictObject({ confirm: teamIds.default([]), withdraw: teamIds.default([]) }),
    answer: z.object({ confirmed: count, withdrawn: count }),
  },
  'POST /contests/:slug/teams/delete': {
    summary: 'Removes teams that have played in no tournament, all or none',
    who: 'organizer',
    body: z.strictObject({ teams: teamIds }),
    answer: z.object({ deleted: count }),
  },
  'PATCH /teams/:id': {
    summary:
      'Renames, renumbers, confirms, withdraws or disqualifies a team, or gives it a later deadline, or undoes that',
    who: 'organizer',
    body: teamChange,
    answer: teamView.extend({ ...teamStatus.shape, extension: extension.optional() }),
  },
  'GET /teams/:id/adjustments': {
    summary: "The points that were added to a team's total or taken from it, oldest first",
    who: 'organizer',
    answer: z.object({ adjustments: z.array(adjustment) }),
  },
  'POST /teams/:id/adjustments': {
    summary: "Adds points to a team's total, or takes some from it, with a reason that the team sees",
    who: 'organizer',
    body: newAdjustment,
    status: 201,
    answer: adjustment,
  },
  'DELETE /adjustments/:id': {
    summary: 'Removes an adjustment',
    who: 'organizer',
    answer: z.object({ id }),
  },
  'DELETE /teams/:id': {
    summary: 'Removes a team that has played in no tournament, with its members, uploads and practice',
    who: 'organizer',
    answer: z.object({ id }),
  },
  'POST /teams/:id/token': {
    summary: 'Gives a team a new token, and ends its old ones and its cards',
    who: 'organizer',
    answer: teamWithToken,
  },
} as const satisfies Routes;
