import { nameSchema } from '#api/names.ts';
import type { referenceRoutes } from '#api/references.ts';
import type { Contest } from '#store/database.ts';
import {
  addReference,
  findPlayableUpload,
  listReferences,
  removeReference,
} from '../competitors/references.ts';
import { contestIn } from '../contests/contests.ts';
import { referenceOfUpload } from '../erasure/copies.ts';
import type { Call, Handlers } from '../http/call.ts';
import { found } from '../http/errors.ts';
import { readStrategy } from '../http/upload.ts';

async function addFromForm(call: Call, contest: Contest): Promise<number> {
  const file = await readStrategy(call, contest);
  return addReference(call, contest, { name: nameSchema.parse(call.request.body.name), files: [file] });
}

async function addFromUpload(
  call: Call,
  contest: Contest,
  { submissionId, name }: { submissionId: number; name: string },
): Promise<number> {
  const upload = await findPlayableUpload(call, contest, submissionId);
  return addReference(call, contest, await referenceOfUpload(call, upload, name, contest.id), upload);
}

export const referenceHandlers: Handlers<typeof referenceRoutes> = {
  'GET /contests/:slug/references': async (call) => ({
    references: await listReferences(call, (await contestIn(call)).id),
  }),

  async 'POST /contests/:slug/references'(call) {
    const contest = await contestIn(call);
    const id = await (call.body ? addFromUpload(call, contest, call.body) : addFromForm(call, contest));
    return found(
      (await listReferences(call, contest.id)).find((each) => each.id === id),
      'not-found.strategy',
    );
  },

  'DELETE /references/:id': async (call) => ({ id: await removeReference(call) }),
};
