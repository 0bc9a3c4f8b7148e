import { nameSchema } from '#api/names.ts';
import type { referenceRoutes } from '#api/references.ts';
import { addReference, listReferences, removeReference } from '../competitors/references.ts';
import { contestIn } from '../contests/contests.ts';
import type { Handlers } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { readUpload } from '../http/upload.ts';

export const referenceHandlers: Handlers<typeof referenceRoutes> = {
  'GET /contests/:slug/references': async (call) => ({
    references: await listReferences(call, (await contestIn(call)).id),
  }),

  async 'POST /contests/:slug/references'(call) {
    const contest = await contestIn(call);
    const file = await readUpload(call);
    const id = await addReference(call, contest, nameSchema.parse(call.request.body.name), file);
    return found(
      (await listReferences(call, contest.id)).find((each) => each.id === id),
      'not-found.strategy',
    );
  },

  'DELETE /references/:id': async (call) => ({ id: await removeReference(call) }),
};
