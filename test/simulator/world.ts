// A running Joute, and what the people of one contest know that they did to it.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { ROOT, serve } from '../support/joute.ts';
import { freePort, scratch } from '../support/scratch.ts';
import { Lab } from './lab.ts';
import { Watcher } from './watcher.ts';

export const SLUG = 'made-up';
export const PATH = `/contests/${SLUG}`;
const TOKEN = 'the-token-of-the-simulated-organizer';

export class World {
  /** Each has its `id`, `token`, `students`, `mark`, `uploads`, `deadline` and `adjustments`, and whether it is `confirmed`, `withdrawn` or `disqualified`. */
  teams = [];
  references = [];
  /** By a tournament's id: the `settings` that it began with, whether it `isSealed`, and its `records`. */
  runs = new Map();
  /** By a match's id: the present name of each seat's team. */
  players = new Map();
  /** What each upload and try was first seen to answer in each exercise. */
  answers = new Map();
  watchers = [];
  lab = new Lab();
  /** The students' names and addresses, and whether they are `erased`. Those of individuals are `public` until then. */
  names = [];
  isHidden = false;
  /** How many processes were killed on purpose since Joute last started. */
  kills = 0;
  /** Makes each name differ from the earlier ones. */
  count = 0;

  constructor(plan) {
    this.plan = plan;
    this.gameFolder = join(scratch(), 'dilemma');
    cpSync(join(ROOT, 'examples/dilemma'), this.gameFolder, { recursive: true });
    this.words = plan.isOwn ? ['--game', this.gameFolder] : [];
  }

  /** Starts Joute, at the same address each time. */
  async start(data = this.site?.data) {
    this.port ??= await freePort();
    // It lives for minutes, and so is started as a user's is.
    this.site = await serve({
      data,
      port: this.port,
      words: this.words,
      env: { JOUTE_ADMIN_TOKEN: TOKEN, NODE_OPTIONS: undefined },
      flags: [],
    });
    this.kills = 0;
  }

  async stop() {
    for (const watcher of this.watchers) watcher.close();
    await this.lab.close();
    await this.site?.stop();
  }

  watch(path, token) {
    this.watchers.push(new Watcher(this, path, token));
  }

  /** A refusal is an answer like any other. A failure of the server is not. */
  async call(method, path, options) {
    const answer = await this.site.call(method, path, options);
    expect(answer.status, `${method} ${path}: ${answer.bytes}`).toBeLessThan(500);
    return { ...answer, ok: answer.status < 300 };
  }

  /** Does something as an organizer, or with that token. It gives the answer's body, or nothing after a refusal. */
  async attempt(method, path, body, token) {
    const answer = await this.call(method, path, { body, token });
    this.lastRefusal = answer.ok ? null : answer.body.error.message;
    return answer.ok ? answer.body : undefined;
  }

  get(path, token) {
    return this.site.get(path, token);
  }

  async tournaments() {
    return (await this.get(`${PATH}/tournaments`)).tournaments;
  }

  async stages() {
    return (await this.get(PATH)).stages;
  }
}

/** Waits until `check` no longer throws. The time only ends a wait that would last for ever. */
export function eventually(check, timeout = 120_000) {
  return vi.waitFor(check, { timeout, interval: 200 });
}
