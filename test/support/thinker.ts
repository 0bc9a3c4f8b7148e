import { vi } from 'vitest';
import { mainThread } from '#sandbox/supervision/proc.ts';
import { descendants } from './processes.ts';

/** The new child under `root` that has begun to think. */
export function thinker(root, known = []) {
  const find = () =>
    descendants(root, 'child.cjs').find((pid) => !known.includes(pid) && mainThread(pid)?.cpuMs > 600);
  return vi.waitUntil(find, { timeout: 60_000, interval: 10 });
}
