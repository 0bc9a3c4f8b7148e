import type { RequestHandler } from 'express';
import { collectDefaultMetrics, Gauge, Histogram, register } from 'prom-client';
import type { Logger } from '#store/service/logger.ts';
import type { Platform } from '../http/platform.ts';
import { readQueue } from './queue.ts';

collectDefaultMetrics();

const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
  new Gauge({ name: `joute_${name}`, help, labelNames });
const waiting = gauge('waiting_tasks', 'Tasks that are not judged yet', 'kind');
const stuck = gauge('stuck_tasks', 'Tasks that wait for an organizer');
const cores = gauge('worker_cores', "A present worker's --jobs", 'worker');
const busy = gauge('worker_busy_cores', 'Of those, how many are in use', 'worker');
const played = gauge('tournament_matches_done', 'Results in a tournament', 'tournament');
const scheduled = gauge('tournament_matches', 'Matches in a tournament', 'tournament');
const streams = gauge('event_streams', 'Open leaderboards');
const feeds = gauge('event_feeds', 'The different things that those leaderboards show');
const requests = new Histogram({
  name: 'joute_http_request_duration_seconds',
  help: 'Time to answer',
  labelNames: ['method', 'route', 'status'],
});

/** Times and logs each request by its route. The address itself may hold a friendly's key. */
export function observeRequests(logger: Logger): RequestHandler {
  return (request, response, next) => {
    const stop = requests.startTimer();
    response.once('finish', () => {
      const labels = {
        method: request.method,
        route: request.route?.path ?? 'none',
        status: response.statusCode,
      };
      logger.info({ ...labels, ms: Math.round(1000 * stop(labels)) }, 'answered');
    });
    next();
  };
}

export async function readMetrics(platform: Platform): Promise<{ type: string; text: string }> {
  const [queue, tournaments] = await Promise.all([
    readQueue(platform),
    platform.db.tournament.findMany({ include: { series: true } }),
  ]);
  for (const [kind, count] of Object.entries(queue.waiting)) waiting.set({ kind }, count);
  stuck.set(queue.stuck);
  streams.set(platform.broadcaster.streams);
  feeds.set(platform.broadcaster.feeds);
  for (const each of [cores, busy, played, scheduled]) each.reset();
  for (const worker of queue.workers.filter(({ isPresent }) => isPresent)) {
    cores.set({ worker: worker.name }, worker.jobs);
    busy.set({ worker: worker.name }, worker.busy);
  }
  for (const { id, series } of tournaments) {
    played.set({ tournament: id }, series.matchesDone);
    scheduled.set({ tournament: id }, series.matchesTotal);
  }
  return { type: register.contentType, text: await register.metrics() };
}
