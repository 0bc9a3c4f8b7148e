import { print, printJson } from '../output.ts';

/** The upload check's result, from this machine or from the server. */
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
