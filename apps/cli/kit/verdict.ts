import type { Verdict } from '#sandbox/check.ts';
import { print, printJson } from '../output.ts';

/** The upload check's verdict, from this machine or from the server. */
export function announce({ accepted, message }: Verdict, asJson = false): void {
  if (asJson) printJson({ accepted, message });
  else print(`${accepted ? 'Accepted' : 'Rejected'}. ${message}`);
  process.exitCode = accepted ? 0 : 1;
}
