// This runs inside the isolate. The strategy may replace any built-in, so those that we need are saved
// before it loads. Only short strings are ever passed out of the isolate.
import type { Game } from '#core/game/game.ts';
import type { Trail } from '#core/game/progress.ts';
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { LIMITS } from '#core/limits.ts';
import { seededRandom } from '#core/random.ts';
import { ANSWER, DIFFERENCE, MOST_DIFFERENCES, type Seating, type Turn } from '../protocol.ts';
import { WASI_MODULE } from '../provided.ts';
import { installWebAssembly, type Memories } from '../webassembly/global.ts';
import { makeWasi } from '../webassembly/wasi.ts';
import { answerFor, cut, describeError, firstFunction } from './answer.ts';
import { type Clock, installClock } from './clock.ts';
import { installConsole } from './console.ts';
import { fileReader, installProvider, type ReadFile } from './files.ts';
import { removeHazards } from './hazards.ts';

const { parse } = JSON;
const { max } = Math;

/** A started interpreter. It gives one of ANSWER, then the move or an explanation. */
export interface Guest {
  /** Runs the strategy's top level. */
  load(code: string): string;
  decide(state: StrategyState, clock: Clock): string;
  /** It is told of each look at any clock. */
  noteTimeLeft(leftMs: number): void;
}

export type StartInterpreter = (
  files: never,
  write: (text: string) => void,
  readFile: ReadFile,
  noteDifference: (text: string) => void,
) => Promise<Guest>;

export interface Harness {
  /** Starts the interpreter of a strategy that is not JavaScript. That strategy is then loaded by `load`. */
  host(start: StartInterpreter, files: never): Promise<void>;
  load(code: string): string;
  /** Lets a JavaScript strategy import the modules of provided.ts. One that is given `findModule` has WebAssembly. */
  provide(findModule?: (path: string) => WebAssembly.Module | undefined): Memories | undefined;
  /** Takes the next position. It runs nothing that the strategy could have replaced. */
  deliver(turn: string): void;
  /** Takes `decidePlay` from the loaded module. */
  adopt(module: Record<string, unknown>, ...entries: string[]): string;
  /** Delivers `turn` first, if it is given, and only then starts the stopwatch. */
  decide(turn?: string): string;
}

export function install(
  game: Game,
  seating: string,
  readCpuMs: (startsLap?: true) => number,
  writeLog: (text: string) => void,
  copyFile: (path: string) => ArrayBuffer | undefined,
): Harness {
  const { settings, seat, seed }: Seating = parse(seating);
  removeHazards();
  Math.random = seededRandom(seed, seat);
  const clock = installClock((startsLap) => {
    const cpuMs = readCpuMs(startsLap);
    guest?.noteTimeLeft(deadline - cpuMs);
    return cpuMs;
  });
  const log = installConsole(writeLog, LIMITS.logBytes, clock.exactly);
  const readFile = fileReader(copyFile);

  let deadline = 0;
  const viewpoint = viewpointOf(game, settings, seat, () => max(0, deadline - clock.roughly()));
  let guest: Guest;
  let answer: (state: StrategyState) => string;
  let trail: Trail | null = null;
  let state: StrategyState;

  function deliver(text: string): void {
    const { position, turnsLeft, turns, out, moves }: Turn = parse(text);
    for (let index = 0; index < moves.length; index++) trail = { move: moves[index], before: trail };
    state = StrategyState.of(viewpoint, { position, turnsLeft, turns, trail, out });
    log.startAfresh();
  }

  return {
    deliver,
    async host(start, files) {
      let differences = 0;
      guest = await start(files, log.write, readFile, (text) => {
        if (++differences <= MOST_DIFFERENCES) writeLog(DIFFERENCE + cut(text, LIMITS.logBytes));
      });
      answer = (state) => guest.decide(state, clock);
    },
    load: (code) => guest.load(code),
    provide(findModule) {
      const host = {
        now: clock.exactly,
        epochMs: performance.timeOrigin,
        random: Math.random,
        write: log.write,
      };
      installProvider((name) =>
        name === WASI_MODULE ? makeWasi(host) : (findModule?.(name) ?? readFile(name)),
      );
      return findModule && installWebAssembly();
    },

    adopt(module, ...entries) {
      const found = firstFunction(module, entries);
      if (found === null) return `${ANSWER.threw}decidePlay is not a function`;
      answer = (state) => answerFor(found(state));
      return ANSWER.done;
    },

    decide(turn) {
      if (turn !== undefined) deliver(turn);
      deadline = clock.startLap() + settings.moveMs;
      try {
        return answer(state);
      } catch (error) {
        return ANSWER.threw + describeError(error);
      }
    },
  };
}
