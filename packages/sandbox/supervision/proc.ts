import { readFileSync } from 'node:fs';

/** /proc counts CPU time in hundredths of a second, whatever the kernel's own tick. */
const TICK_MS = 10;

/** `null` where there is no such file: the process has just ended, or this is not Linux. */
export function readProc(path: string): string | null {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}

export interface Memory {
  /** The most that it has held at once. */
  readonly memoryMb: number;
  /** What ending it would free now. That leaves out Node's own code, which all children share. */
  readonly ownMb: number;
}

export function memoryOf(pid: number): Memory | null {
  const status = readProc(`${pid}/status`) ?? '';
  const [peak, own] = [/^VmHWM:\s+(\d+)/m, /^RssAnon:\s+(\d+)/m].map((line) => line.exec(status)?.[1]);
  return peak === undefined ? null : { memoryMb: Number(peak) / 1024, ownMb: Number(own ?? peak) / 1024 };
}

export function processCpuMs(pid: number): number | null {
  return readStat(`${pid}/stat`)?.cpuMs ?? null;
}

export function mainThread(pid: number): Activity | null {
  return readStat(`${pid}/task/${pid}/stat`);
}

/** Linux gives only the main thread's state, so the process is never said to be asleep. */
export function allThreads(pid: number): Activity | null {
  const activity = readStat(`${pid}/stat`);
  return activity && { ...activity, isAsleep: false };
}

interface Activity {
  readonly cpuMs: number;
  readonly isAsleep: boolean;
  /** It is running, or waiting for its turn to. */
  readonly wantsCore: boolean;
}

function readStat(path: string): Activity | null {
  const stat = readProc(path);
  if (stat === null) return null;
  // The fields after the program's name, which may itself hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return {
    cpuMs: (Number(fields[11]) + Number(fields[12])) * TICK_MS,
    isAsleep: fields[0] === 'S',
    wantsCore: fields[0] === 'R',
  };
}
