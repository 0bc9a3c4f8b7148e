import { LRUCache } from 'lru-cache';
import type { AssignmentResult, AssignmentView } from '#api/machines.ts';
import { messageOf } from '#core/errors.ts';
import type { PlayableGame } from '#core/game/loaded-game.ts';
import { remember } from '#core/remember.ts';
import { printable } from '#core/text/text.ts';
import type { Strategy } from '#sandbox/compile.ts';
import type { Sandbox } from '#sandbox/sandbox.ts';
import { makeStrategyCache } from '#sandbox/strategy-cache.ts';
import { gameOfScript } from './rules.ts';
import type { Site } from './site.ts';

const CAUSE_LENGTH = 1000;

/** Plays the matches that the server gives. Their rules and strategies are kept in memory, and never written down. */
export class Assignments {
  readonly #site: Site;
  readonly #sandbox: Sandbox;
  readonly #held = new Map<string, { readonly drop: AbortController; readonly done: Promise<void> }>();
  readonly #games = new LRUCache<string, Promise<PlayableGame>>({ max: 20 });
  readonly #strategies = makeStrategyCache();

  constructor(site: Site, sandbox: Sandbox) {
    this.#site = site;
    this.#sandbox = sandbox;
  }

  /** A match is held until the server has its result. */
  get keys(): string[] {
    return [...this.#held.keys()];
  }

  start(assignment: AssignmentView): void {
    if (this.#held.has(assignment.key)) return;
    const drop = new AbortController();
    const done = this.#playAndReport(assignment, drop.signal).finally(() =>
      this.#held.delete(assignment.key),
    );
    this.#held.set(assignment.key, { drop, done });
  }

  drop(keys: readonly string[]): void {
    for (const key of keys) this.#held.get(key)?.drop.abort();
  }

  async finish(): Promise<void> {
    while (this.#held.size > 0) await Promise.all([...this.#held.values()].map(({ done }) => done));
  }

  async #playAndReport(assignment: AssignmentView, wanted: AbortSignal): Promise<void> {
    const report = (body: AssignmentResult): Promise<unknown> =>
      this.#site.insist('POST /assignments/:key/result', { key: assignment.key, body }, wanted);
    try {
      await report(await this.#play(assignment, wanted));
    } catch (error) {
      // If this fails too, the server has either ended the assignment, or will at the next beat.
      await report({ failure: printable(messageOf(error)).slice(0, CAUSE_LENGTH) }).catch(() => {});
    }
  }

  async #play({ key, rules, seats, plan }: AssignmentView, wanted: AbortSignal): Promise<AssignmentResult> {
    const startedAt = performance.now();
    const fetchAll = (): Promise<[PlayableGame, ...Strategy[]]> =>
      Promise.all([
        remember(this.#games, rules, () => this.#fetchGame(key, wanted)),
        ...seats.map((strategy, seat) =>
          this.#strategies(strategy, () => this.#fetchStrategy(key, seat, wanted)),
        ),
      ]);
    // The first try may have waited for another match's download, which ends if that match is dropped.
    const [game, ...strategies] = await fetchAll().catch(fetchAll);
    let setupMs = 0;
    const beforeDecision = (): undefined => {
      setupMs ||= performance.now() - startedAt;
      wanted.throwIfAborted();
    };
    // The server writes in the teams' names.
    const contenders = strategies.map((strategy) => ({ name: '', strategy }));
    const record = await this.#sandbox.play(game, contenders, { ...plan, beforeDecision });
    return { record, setupMs };
  }

  async #fetchGame(key: string, wanted: AbortSignal): Promise<PlayableGame> {
    const { script } = await this.#site.insist('GET /assignments/:key/rules', { key }, wanted);
    return gameOfScript(script);
  }

  async #fetchStrategy(key: string, seat: number, wanted: AbortSignal): Promise<Strategy> {
    const { files, ...sent } = await this.#site.insist(
      'GET /assignments/:key/seats/:seat',
      { key, seat },
      wanted,
    );
    const bytes = files.map(([path, base64]) => [path, Buffer.from(base64, 'base64')] as const);
    return { ...sent, files: new Map(bytes), warnings: [] };
  }
}
