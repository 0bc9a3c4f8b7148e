import { z } from 'zod';
import { id, type Routes, time } from './common.ts';
import { nameSchema } from './names.ts';

const organizerView = z.object({ id, name: z.string(), createdAt: time });

export type OrganizerView = z.infer<typeof organizerView>;

export const organizerRoutes = {
  'GET /organizers': {
    summary: 'The co-organizers',
    who: 'organizer',
    answer: z.object({ organizers: z.array(organizerView) }),
  },
  'POST /organizers': {
    summary: 'Adds a co-organizer, who can do all that any organizer can, in every contest',
    who: 'organizer',
    body: z.strictObject({ name: nameSchema }),
    status: 201,
    answer: organizerView.extend({ token: z.string() }),
  },
  'DELETE /organizers/:id': {
    summary: "Ends a co-organizer's link",
    who: 'organizer',
    answer: z.object({ id }),
  },
} as const satisfies Routes;
