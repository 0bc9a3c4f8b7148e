import { readFileSync } from 'node:fs';
import type { PlayableGame } from '#core/game/loaded-game.ts';
import { usesWebAssembly } from '#core/languages.ts';
import { LIMITS } from '#core/limits.ts';
import { builtPath } from '#core/own-file.ts';
import type { Strategy } from './compile.ts';
import { countSurplus, type MachineMemory } from './idle-limit.ts';
import { INTERPRETERS } from './languages/interpreters.ts';
import { WEB_GLOBALS } from './protocol.ts';
import { Child } from './supervision/child.ts';
import type { Supervision } from './supervision/launch.ts';

/** A child that has grown past this size is not reused, so one match's memory never counts against the next. */
const LARGEST_KEPT_MB = 150;

/** A child is measured as its match ends. It then makes the isolate for its next. */
const NEXT_ISOLATE_MB = 2;

/** The web globals take longer to set up than a short match, so only code that could use one gets them. */
const NAMES_A_WEB_GLOBAL = new RegExp(`\\b(${WEB_GLOBALS.join('|')}|globalThis|eval)\\b`);

interface IdleChild {
  readonly child: Child;
  readonly game: PlayableGame;
  readonly strategy: Strategy;
}

/** Reuses child processes, as starting one takes as long as a thousand moves. A child only ever runs one strategy. */
export class Pool {
  readonly #supervision: Supervision;
  readonly #jobs: number;
  readonly #machine: MachineMemory;
  readonly #harness = readFileSync(builtPath('judge/harness.js'), 'utf8');
  readonly #search = readFileSync(builtPath('judge/search.js'), 'utf8');
  readonly #webGlobals = readFileSync(builtPath('judge/web-globals.js'), 'utf8');
  readonly #all = new Set<Child>();
  /** Least recently used first. */
  #idle: IdleChild[] = [];
  isClosed = false;

  constructor(supervision: Supervision, jobs: number, machine: MachineMemory) {
    this.#supervision = supervision;
    this.#jobs = jobs;
    this.#machine = machine;
  }

  async take(game: PlayableGame, strategy: Strategy): Promise<Child> {
    this.#idle = this.#idle.filter(({ child }) => child.isAlive);
    const index = this.#idle.findLastIndex((kept) => kept.game === game && kept.strategy === strategy);
    if (index >= 0) return this.#idle.splice(index, 1)[0].child;

    const interpreter = await INTERPRETERS[strategy.language]?.();
    if (this.isClosed) throw new Error('The sandbox is closed');
    const child = new Child(this.#supervision, interpreter);
    this.#all.add(child);
    void child.ended.then(() => this.#all.delete(child));
    const { code, entries, importsSearch } = strategy;
    const search = importsSearch ? this.#search : '';
    const webGlobals = NAMES_A_WEB_GLOBAL.test((interpreter ? '' : code) + game.script)
      ? this.#webGlobals
      : '';
    const files = Array.from(strategy.files, ([path, { length }]) => ({ path, size: length }));
    const scripts = { harness: this.#harness, game: game.script, search, webGlobals };
    const program = {
      ...scripts,
      code,
      entries,
      files,
      usesWebAssembly: usesWebAssembly(strategy),
      interpreter,
    };
    await child.ask({ do: 'prepare', program }, null, strategy.files.values());
    return child;
  }

  /** Takes a child back after its match. It never throws: a child that cannot be reused is killed instead. */
  async giveBack(child: Child, game: PlayableGame, strategy: Strategy): Promise<void> {
    try {
      await child.ask({ do: 'close' });
      if (await hasOutgrown(child, strategy)) return child.kill();
    } catch {
      return child.kill();
    }
    this.#idle.push({ child, game, strategy });
    const sizesMb = this.#idle.map((kept) => kept.child.ownMemoryMb + NEXT_ISOLATE_MB);
    // Two for each job are kept regardless.
    const surplus = Math.min(countSurplus(sizesMb, this.#machine), this.#idle.length - 2 * this.#jobs);
    for (const ended of this.#idle.splice(0, surplus)) ended.child.kill();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const child of this.#all) child.kill();
    await Promise.all([...this.#all].map((child) => child.ended));
  }
}

async function hasOutgrown(child: Child, strategy: Strategy): Promise<boolean> {
  const peakMb = await child.measureMemory();
  // A new child would compile again, which may take seconds. So this one is judged by what it still holds, unless its
  // peak is one that the supervisor would hold against the next match.
  if (usesWebAssembly(strategy)) return child.ownMemoryMb > LARGEST_KEPT_MB || peakMb > LIMITS.processMb;
  return peakMb > LARGEST_KEPT_MB + (child.interpreter?.overheadMb ?? 0);
}
