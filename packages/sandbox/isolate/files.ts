import { LIMITS } from '#core/limits.ts';
import { PROVIDE } from '../provided.ts';

const OwnBytes = Uint8Array;

/** Gives a new copy of one of the strategy's binary files, or throws if it has no such file. */
export type ReadFile = (path: string) => Uint8Array<ArrayBuffer>;

export function fileReader(copyFile: (path: string) => ArrayBuffer | undefined): ReadFile {
  return (path) => {
    // Only short strings may leave the isolate.
    const bytes = typeof path === 'string' && path.length <= LIMITS.pathLength ? copyFile(path) : undefined;
    if (bytes === undefined) throw new Error('The strategy has no such file');
    return new OwnBytes(bytes);
  };
}

/** Makes the global function that a strategy's binary imports call. */
export function installProvider(make: (name: string) => unknown): void {
  const made: Record<string, unknown> = Object.create(null);
  const value = (name: string): unknown => {
    made[name] ??= make(name);
    return made[name];
  };
  Object.defineProperty(globalThis, PROVIDE, { value, configurable: true });
}
