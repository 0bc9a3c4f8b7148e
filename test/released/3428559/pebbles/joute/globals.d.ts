// What the judge adds to JavaScript.
declare global {
  /** What you print is kept with the decision, up to 4 KB. */
  const console: Record<'log' | 'info' | 'debug' | 'warn' | 'error' | 'dir' | 'table', (...values: unknown[]) => void>;
  /** Milliseconds of CPU time that your strategy has used in this match. */
  const performance: { now(): number };
}

export {};
