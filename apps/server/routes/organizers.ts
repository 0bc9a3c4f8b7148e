import type { OrganizerView, organizerRoutes } from '#api/organizers.ts';
import { LIMITS } from '#core/limits.ts';
import type { OrganizerToken } from '#store/database.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { audit } from '../http/audit.ts';
import { type Handlers, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';

const NAMED = { name: { not: null } };

function viewOrganizer({ id, name, createdAt }: OrganizerToken): OrganizerView {
  return { id, name: String(name), createdAt: createdAt.toISOString() };
}

export const organizerHandlers: Handlers<typeof organizerRoutes> = {
  'GET /organizers': async ({ db }) => ({
    organizers: (await db.organizerToken.findMany({ where: NAMED, orderBy: { id: 'asc' } })).map(
      viewOrganizer,
    ),
  }),

  'POST /organizers': (call) =>
    call.db.$transaction(async (tx) => {
      const { name } = call.body;
      if ((await tx.organizerToken.count({ where: NAMED })) >= LIMITS.coOrganizers)
        throw httpError(409, 'server-full.organizers', { count: LIMITS.coOrganizers });
      const token = makeToken();
      const organizer = await tx.organizerToken.create({ data: { name, hash: hashToken(token) } });
      await audit(tx, call, { contestId: null, action: 'add-organizer', subject: name });
      return { ...viewOrganizer(organizer), token };
    }),

  async 'DELETE /organizers/:id'(call) {
    const where = { id: idIn(call), ...NAMED };
    await call.db.$transaction(async (tx) => {
      const { name } = found(await tx.organizerToken.findFirst({ where }), 'not-found.organizer');
      await tx.organizerToken.deleteMany({ where });
      await audit(tx, call, { contestId: null, action: 'remove-organizer', subject: String(name) });
    });
    // A stream that they opened may show a sealed final. Everyone else's reconnects.
    call.broadcaster.close();
    return { id: where.id };
  },
};
