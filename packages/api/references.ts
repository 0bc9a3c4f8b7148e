import { z } from 'zod';
import { id, type Routes } from './common.ts';
import { nameSchema } from './names.ts';
import { submissionView } from './submissions.ts';

const referenceView = z.object({
  id,
  name: z.string(),
  entry: submissionView
    .nullable()
    .describe('The file that plays. It has none until one has passed its check'),
  latest: submissionView.nullable(),
});

export type ReferenceView = z.infer<typeof referenceView>;

export const referenceRoutes = {
  'GET /contests/:slug/references': {
    summary: "The organizers' own strategies, with the verdicts of their checks",
    who: 'organizer',
    answer: z.object({ references: z.array(referenceView) }),
  },
  'POST /contests/:slug/references': {
    summary:
      'Adds a reference, or gives the one of that name a new file: that of a form with a `name`, or a stored upload',
    who: 'organizer',
    body: z.strictObject({
      submissionId: id.describe('An accepted upload, in any contest of the same game'),
      name: nameSchema,
    }),
    upload: 'file',
    status: 201,
    answer: referenceView,
  },
  'DELETE /references/:id': {
    summary: 'Removes a reference. Tournaments already started keep it',
    who: 'organizer',
    answer: z.object({ id }),
  },
} as const satisfies Routes;
