import type { Contents } from '#core/match/check.ts';
import { t, translateText } from '../language.ts';
import { print, printJson } from '../output.ts';

/** Prints the result of an upload check, from this machine or from the server, and sets the exit code. */
export function announce(
  result: { accepted: boolean; message: string; warnings: string[]; contents?: Contents },
  asJson = false,
): void {
  const { accepted, message, warnings, contents } = result;
  if (asJson) printJson({ accepted, message, warnings, contents });
  else
    print(
      [
        `${accepted ? t('Accepted.') : t('Rejected.')} ${translateText(message)}`,
        ...(contents === undefined ? [] : [describeContents(contents)]),
        ...warnings.map((text) => `${t('WARNING.')} ${translateText(text)}`),
      ].join('\n\n'),
    );
  process.exitCode = accepted ? 0 : 1;
}

function describeContents({ entry, unused, unusedCount }: Contents): string {
  const plays = t('The file that plays is {file}.', { file: entry });
  const files = [...unused, ...(unusedCount > unused.length ? ['…'] : [])].join(', ');
  return unusedCount === 0 ? plays : `${plays} ${t('Not used: {files}.', { files })}`;
}
