import { t, translateText } from '../language.ts';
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
        `${accepted ? t('Accepted.') : t('Rejected.')} ${translateText(message)}`,
        ...warnings.map((text) => `${t('WARNING.')} ${translateText(text)}`),
      ].join('\n\n'),
    );
  process.exitCode = accepted ? 0 : 1;
}
