import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { judgeEdition } from '#sandbox/edition.ts';
import { cleanEnv, follow, launch } from './joute.ts';
import { scratch } from './scratch.ts';

/** A real `joute worker` with a link, in an empty folder, once it has joined. */
export async function joinMachine(url, token, { jobs = 1, ...options } = {}) {
  const run = launch(['worker', '--token', `${url}/sign-in#${token}`, '--jobs', jobs], {
    cwd: scratch(),
    ...options,
  });
  return joined(run);
}

/** The same, by the line that the site gives. A signal goes to all its processes, as from a terminal. */
export function pasteLine(line, { cwd, env }) {
  const child = spawn(line, { shell: true, detached: true, cwd, env: { ...cleanEnv, ...env } });
  return joined(follow(child, (signal) => process.kill(-child.pid, signal)));
}

async function joined(run) {
  const [, name] = await run.printed(/Joined \S+ as (\S+),/);
  return Object.assign(run, { name });
}

/** What a machine says of itself, when it holds nothing. */
export const idleBeat = () => ({
  ...{ edition: judgeEdition(), host: 'stand-in', jobs: 1, cores: 1, problem: null },
  ...{ wall: null, speed: null, slowdown: null, playing: [], isLeaving: false },
});

/** A machine whose every word the test chooses. */
export function standIn(site, token, vitals = {}) {
  const key = randomUUID();
  const beat = (changes) =>
    site.post(`/machines/${key}/beats`, { ...idleBeat(), ...vitals, ...changes }, token);
  return {
    beat,
    async take() {
      for (;;) {
        const [assignment] = (await beat()).given;
        if (assignment) return assignment;
      }
    },
    report: (assignment, body) => site.call('POST', `/assignments/${assignment.key}/result`, { token, body }),
    leave: () => site.call('DELETE', `/machines/${key}`, { token }),
  };
}
