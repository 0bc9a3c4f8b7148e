export const FAULTS = ['timeout', 'memory', 'crash', 'illegal-move'] as const;
export type Fault = (typeof FAULTS)[number];

export const SYNTAX_ERROR = 'syntax error';

/** An interpreter finds a syntax error only as it runs. A record has it as a crash, whose detail begins so. */
export function nameOfFault({ reason, detail }: { reason: string; detail: string }): string {
  return reason === 'crash' && /^Syntax error in the file /.test(detail) ? SYNTAX_ERROR : reason;
}
