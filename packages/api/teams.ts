import { z } from 'zod';
import { count, flag, id, type Routes, time } from './common.ts';
import { nameSchema } from './names.ts';

export const HIGHEST_NUMBER = 9999;

const newTeam = z.strictObject({ name: nameSchema, number: z.int().min(0).max(HIGHEST_NUMBER).optional() });

export const teamView = z.object({ id, number: count, name: z.string() });
const teamWithToken = teamView.extend({ token: z.string() });

const rosterTeam = teamWithToken.partial({ id: true, token: true }).extend({
  isNew: z.boolean().describe('A new team has an id and a token once the roster is applied'),
  isNumberChosen: z.literal(true).optional().describe('The roster gave it no number, so Joute chose one'),
});

const sessionView = z.object({
  organizer: z.boolean(),
  team: teamView.extend({ contest: z.string(), withdrawn: z.boolean() }).nullable(),
  isRevoked: z.boolean().describe('The browser holds a link that no longer works'),
  now: time.describe("The server's clock, which decides the deadline"),
  publicUrl: z.string().nullable().describe('The address to put in links, if the operator gave one'),
});

export type NewTeam = z.infer<typeof newTeam>;
export type TeamView = z.infer<typeof teamView>;
export type TeamWithToken = z.infer<typeof teamWithToken>;
export type RosterTeam = z.infer<typeof rosterTeam>;
export type SessionView = z.infer<typeof sessionView>;

export const sessionRoutes = {
  'GET /session': {
    summary: 'Who is signed in',
    who: 'anyone',
    answer: sessionView,
  },
  'POST /session': {
    summary: 'Signs in with a token, by setting a cookie',
    who: 'anyone',
    body: z.strictObject({ token: z.string() }),
    answer: sessionView,
  },
  'DELETE /session': {
    summary: 'Signs out',
    who: 'anyone',
    answer: sessionView,
  },
} as const satisfies Routes;

export const teamRoutes = {
  'GET /contests/:slug/teams': {
    summary: 'The teams that have not withdrawn',
    who: 'anyone',
    answer: z.object({ teams: z.array(teamView) }),
  },
  'POST /contests/:slug/teams': {
    summary: 'Adds a team. Anyone may while registration is open',
    who: 'anyone',
    body: newTeam,
    limit: 'sign-ups',
    status: 201,
    answer: teamWithToken,
  },
  'POST /contests/:slug/teams/import': {
    summary: 'Adds the teams of a CSV roster, all or none, and gives the new ones their tokens',
    who: 'organizer',
    upload: 'file',
    query: z.object({ preview: flag }),
    answer: z.object({ teams: z.array(rosterTeam) }),
  },
  'POST /contests/:slug/cards': {
    summary: 'Gives each team one more token, for a printed card. Earlier ones go on working',
    who: 'organizer',
    answer: z.object({ teams: z.array(teamWithToken) }),
  },
  'PATCH /teams/:id': {
    summary: 'Renames, renumbers, withdraws or reinstates a team. Tournaments already started keep it',
    who: 'organizer',
    body: newTeam.extend({ withdrawn: z.boolean() }).partial(),
    answer: teamView.extend({ withdrawn: z.boolean() }),
  },
  'POST /teams/:id/token': {
    summary: 'Gives a team a new token, and ends its old ones and its cards',
    who: 'organizer',
    answer: teamWithToken,
  },
} as const satisfies Routes;
