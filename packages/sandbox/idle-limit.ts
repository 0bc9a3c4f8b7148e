// How many idle children a pool keeps. Starting one costs as much as dozens of short matches.
import { freemem, totalmem } from 'node:os';

const MB = 2 ** 20;
/** This much is kept however busy the machine is, which is enough for a class's small strategies. */
export const LEAST_IDLE_MB = 600;
/** Past that, no more children than this are kept, since a system also limits its threads. */
const MOST_IDLE = 64;

export interface MachineMemory {
  /** The machine's, or its container's limit if that is less. */
  readonly totalMb: number;
  /** It is read only when the answer depends on it. */
  freeMb(): number;
}

export function thisMachine(): MachineMemory {
  // With no limit, Node gives 0 or a huge number.
  const totalMb = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / MB;
  // macOS does not count as free the memory that it could free at once, so its figure is always near 0.
  if (process.platform === 'darwin') return { totalMb, freeMb: () => totalMb };
  return { totalMb, freeMb: () => Math.min(freemem(), process.availableMemory()) / MB };
}

/**
 * How many of the idle children to end, given their sizes from the least recently used on. They may have a third of the
 * machine's memory, while another third is free. So several workers on a machine share it without knowing of each other.
 */
export function countSurplus(sizesMb: readonly number[], machine: MachineMemory): number {
  const leastMb = Math.min(LEAST_IDLE_MB, machine.totalMb / 2);
  let heldMb = sizesMb.reduce((sum, size) => sum + size, 0);
  if (heldMb <= leastMb) return 0;
  const third = machine.totalMb / 3;
  const mostMb = Math.min(third, heldMb + machine.freeMb() - third);
  let surplus = 0;
  while (
    surplus < sizesMb.length &&
    heldMb > leastMb &&
    (heldMb > mostMb || sizesMb.length - surplus > MOST_IDLE)
  )
    heldMb -= sizesMb[surplus++];
  return surplus;
}
