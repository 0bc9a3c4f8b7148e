import { LIMITS } from '#core/limits.ts';
import { PROVIDE } from '../provided.ts';

const OwnBytes = Uint8Array;

/** Only short strings may leave the isolate. */
const isShort = (path: unknown): boolean => typeof path === 'string' && path.length <= LIMITS.pathLength;

/** Gives a new copy of one of the strategy's binary files, or throws if it has no such file. */
export type ReadFile = (path: string) => Uint8Array<ArrayBuffer>;

export function fileReader(copyFile: (path: string) => ArrayBuffer | undefined): ReadFile {
  return (path) => {
    const bytes = isShort(path) ? copyFile(path) : undefined;
    if (bytes === undefined) throw new Error('The strategy has no such file');
    return new OwnBytes(bytes);
  };
}

/** Makes the global function that a strategy's binary imports call. */
export function installProvider(make: (name: string) => unknown): void {
  const made: Record<string, unknown> = Object.create(null);
  const value = (name: string): unknown => {
    if (!isShort(name)) return undefined;
    made[name] ??= make(name);
    return made[name];
  };
  Object.defineProperty(globalThis, PROVIDE, { value, configurable: true });
}
