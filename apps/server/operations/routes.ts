import { type Route, route } from '../http/route.ts';
import { readMetrics } from './metrics.ts';
import { describeApi } from './openapi.ts';
import { readQueue } from './queue.ts';

export function operationRoutes(allRoutes: () => readonly Route[]): Route[] {
  return [
    route({
      method: 'get',
      path: '/queue',
      summary: 'The workers, and what is waiting for them',
      who: 'organizer',
      handle: readQueue,
    }),

    route({
      method: 'get',
      path: '/metrics',
      summary: 'Metrics, for Prometheus',
      who: 'organizer',
      async handle(call): Promise<undefined> {
        const { type, text } = await readMetrics(call);
        call.response.set('Content-Type', type).end(text);
      },
    }),

    route({
      method: 'get',
      path: '/openapi.json',
      summary: 'This document',
      who: 'anyone',
      handle: async () => describeApi(allRoutes()),
    }),
  ];
}
