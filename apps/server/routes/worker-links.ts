import type { workerLinkRoutes } from '#api/worker-links.ts';
import { LIMITS } from '#core/limits.ts';
import { hostsOf, isLoopback, originOf } from '#store/service/addresses.ts';
import { hashToken, makeToken } from '#store/tokens.ts';
import { workerKitPath } from '../games/worker-kit.ts';
import { audit } from '../http/audit.ts';
import { type Handlers, idIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { viewWorkerLinks } from '../operations/worker-links.ts';

export const workerLinkHandlers: Handlers<typeof workerLinkRoutes> = {
  async 'GET /worker-links'({ db, config: { host }, request }) {
    const links = await viewWorkerLinks(db, await db.workerLink.findMany({ orderBy: { id: 'asc' } }));
    return {
      links: links.filter(({ endedAt, played }) => endedAt === null || played.length > 0),
      origins: isLoopback(host)
        ? []
        : hostsOf(host).map((each) => originOf(each, Number(request.socket.localPort))),
    };
  },

  async 'POST /worker-links'(call) {
    const { name } = call.body;
    const token = makeToken();
    const link = await call.db.$transaction(async (tx) => {
      if ((await tx.workerLink.count({ where: { endedAt: null } })) >= LIMITS.workerLinks)
        throw httpError(409, 'server-full.worker-links', { count: LIMITS.workerLinks });
      await audit(tx, call, { contestId: null, action: 'make-worker-link', subject: name });
      return tx.workerLink.create({ data: { name, hash: hashToken(token) } });
    });
    const [view] = await viewWorkerLinks(call.db, [link]);
    return { ...view, token, kit: workerKitPath() };
  },

  async 'DELETE /worker-links/:id'(call) {
    const id = idIn(call);
    const link = await call.db.$transaction(async (tx) => {
      const ended = await tx.workerLink.updateMany({
        where: { id, endedAt: null },
        data: { endedAt: new Date() },
      });
      const link = found(await tx.workerLink.findUnique({ where: { id } }), 'not-found.worker-link');
      if (ended.count > 0)
        await audit(tx, call, { contestId: null, action: 'end-worker-link', subject: link.name });
      return link;
    });
    await call.lab.endLink(id);
    const [view] = await viewWorkerLinks(call.db, [link]);
    return view;
  },
};
