import { z } from 'zod';
import type { AuditAction, AuditPage } from '#core/organizer-api.ts';
import { contestIn } from '../contests/contests.ts';
import { cursorSchema, type Route, route } from '../http/route.ts';

const PAGE = 100;

export const auditRoutes: Route[] = [
  route({
    method: 'get',
    path: '/contests/:slug/audit',
    summary: 'What organizers have done, newest first',
    who: 'organizer',
    query: z.object({ cursor: cursorSchema }),
    async handle(call): Promise<AuditPage> {
      const { cursor } = call.query;
      const rows = await call.db.auditEntry.findMany({
        where: {
          OR: [{ contestId: (await contestIn(call)).id }, { contestId: null }],
          ...(cursor !== '' && { id: { lt: Number(cursor) } }),
        },
        orderBy: { id: 'desc' },
        take: PAGE + 1,
      });
      return {
        entries: rows.slice(0, PAGE).map(({ id, action, subject, actor, at }) => ({
          id,
          action: action as AuditAction,
          subject,
          actor,
          at: at.toISOString(),
        })),
        nextCursor: rows.length > PAGE ? String(rows[PAGE - 1].id) : null,
      };
    },
  }),
];
