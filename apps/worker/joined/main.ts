// A worker that has only the site's address and a link. The server takes its jobs for it, and saves its results.
import { hostname } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { Refusal } from '#api/client.ts';
import { messageOf } from '#core/errors.ts';
import type { JoinedConfig, News } from '#core/service.ts';
import { printable } from '#core/text/text.ts';
import { judgeEdition } from '#sandbox/edition.ts';
import { Sandbox } from '#sandbox/sandbox.ts';
import { runService } from '#store/service/run-service.ts';
import { Vitals } from '../vitals.ts';
import { Assignments } from './assignments.ts';
import { RETRY_MS, Site } from './site.ts';
import { trial } from './trial.ts';

/** The server holds a beat for 2 s. One that hangs must be given up before the server gives up on this machine. */
const BEAT_TIMEOUT_MS = 6000;
const LEAVE_TIMEOUT_MS = 2000;

runService<JoinedConfig>(console, async (config, tell) => {
  const { key, jobs } = config;
  const edition = judgeEdition();
  const site = new Site(config);
  const vitals = new Vitals(trial);
  const sandbox = new Sandbox({
    jobs,
    onDecision: (cpuMs, elapsedMs) => vitals.meter.note(cpuMs, elapsedMs),
    // Only organizers may know which machine played a match.
    workerName: 'joined',
  });
  const assignments = new Assignments(site, sandbox);
  const left = new AbortController();
  let isLeaving = false;
  await vitals.prove();
  vitals.warnOfNoWall(console.warn);
  void vitals.waitForRepair();

  async function beat(): Promise<News> {
    const { problem, ...others } = vitals.read();
    const body = {
      ...{ ...others, edition, jobs, isLeaving, playing: assignments.keys },
      host: hostname().slice(0, 64),
      problem: problem && printable(problem).slice(0, 2000),
    };
    const answer = await site.ask(
      'POST /machines/:key/beats',
      { key, body, signal: left.signal },
      BEAT_TIMEOUT_MS,
    );
    if (answer.edition !== edition) {
      assignments.drop(assignments.keys);
      return { is: 'outdated', kit: answer.kit };
    }
    assignments.drop(answer.dropped);
    // The server takes back what a leaving machine does not start.
    if (!isLeaving) for (const assignment of answer.given) assignments.start(assignment);
    return answer.problem === null
      ? { is: 'joined', name: answer.name }
      : { is: 'unable', cause: answer.problem };
  }

  async function keepBeating(): Promise<void> {
    let last: News | undefined;
    for (;;) {
      const news = await beat().catch(explain);
      if (left.signal.aborted) return;
      if (news.is !== last?.is) tell(news);
      if (last?.is === 'unreachable' && news.is !== 'unreachable') site.reconnect();
      if (news.is === 'unreachable' || news.is === 'refused') await setTimeout(RETRY_MS);
      last = news;
    }
  }
  void keepBeating();

  return {
    details: null,
    async drain() {
      isLeaving = true;
      await assignments.finish();
      left.abort();
      // If the server is out of reach, it takes the matches back once this machine has been silent long enough.
      const leaving = site.ask('DELETE /machines/:key', { key }, LEAVE_TIMEOUT_MS);
      await Promise.allSettled([leaving, sandbox.close()]);
    },
    hurry() {
      // Otherwise the next beat would say that the matches were lost.
      left.abort();
      assignments.drop(assignments.keys);
      void sandbox.close();
    },
  };
});

function explain(error: Error): News {
  // A proxy may answer 401 too, but not in Joute's words.
  if (error instanceof Refusal && error.status === 401 && error.error !== undefined) return { is: 'refused' };
  return { is: 'unreachable', cause: messageOf(error.cause ?? error) };
}
