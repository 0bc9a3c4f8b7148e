import { print, printJson } from '../output.ts';

/** Prints the result of an upload check, from this machine or from the server, and sets the exit code. */
export function announce(
  result: { accepted: boolean; message: string; warnings: string[] },
  asJson = false,
): void {
  const { accepted, message, warnings } = result;
  if (asJson) printJson({ accepted, message, warnings });
  else
    print(
      [
        `${accepted ? 'Accepted' : 'Rejected'}. ${message}`,
        ...warnings.map((text) => `WARNING. ${text}`),
      ].join('\n\n'),
    );
  process.exitCode = accepted ? 0 : 1;
}
