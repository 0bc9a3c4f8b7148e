// What a limited program's owner, its guard and its thread say to each other.

/** A program's functions. Their arguments and results are copied between processes, so they are plain data. */
export type Jobs = Record<string, (...args: never[]) => Promise<unknown>>;

export interface Order {
  readonly job: string;
  readonly args: unknown[];
  readonly cpuMs: number;
}

/** A refusal is the message of an InputError. */
export type Outcome = { result: unknown } | { refusal: string };

export type ThreadMessage =
  | Outcome
  | 'ready'
  /** A process that the thread has started, such as esbuild, or `null` once it has ended. */
  | { helper: number | null };

export type GuardMessage = Outcome | 'past-limits';

/** The guard's answer. After the last one, its process ends. */
export interface Answer {
  readonly message: GuardMessage;
  readonly isLast: boolean;
}
