export const FAULTS = ['timeout', 'memory', 'crash', 'illegal-move'] as const;
export type Fault = (typeof FAULTS)[number];

export const SYNTAX_ERROR = 'syntax error';

/** An interpreter finds a syntax error only as it runs. A record has it as a crash, whose detail begins so. */
export function nameOfFault({ reason, detail }: { reason: string; detail: string }): string {
  return reason === 'crash' && /^Syntax error in the file /.test(detail) ? SYNTAX_ERROR : reason;
}

/** Releases up to 0.2.0 ended a limit's figures with the worker's name. It is still stored, and is never shown. */
export function withoutWorkerName(text: string): string {
  return text.replace(/( ms elapsed, peak memory \d+ MB), worker [^)\n]{1,300}\)/g, '$1)');
}
