import { Command, CommanderError, Help, Option } from 'commander';
import manifest from 'joute/package.json' with { type: 'json' };
import { InputError } from '#core/errors.ts';
import { t, translateText } from './language.ts';
import { warn } from './output.ts';

/** The `joute` command, before it is given any commands of its own. */
export const program = new Command('joute')
  .description(t('A judge for bot competitions.'))
  .version(manifest.version)
  .addOption(
    new Option('--language <id>', t("the language of the kit's messages (default: your system's)")).choices([
      'en',
      'fr',
    ]),
  )
  .configureHelp({
    styleTitle: translateText,
    styleDescriptionText: translateText,
    // Commander would break a line at a no-break space.
    boxWrap: (text, width) =>
      new Help().boxWrap(text.replaceAll('\u00a0', '\0'), width).replaceAll('\0', '\u00a0'),
  })
  .configureOutput({
    writeOut: (text) => process.stdout.write(translateText(text)),
    writeErr: (text) => process.stderr.write(translateText(text)),
  })
  .showHelpAfterError(t('Add --help to see how it is used.'))
  .exitOverride();

/** Explains a wrong use or a bad input, and throws any other error. */
export async function runProgram(): Promise<void> {
  // A program such as `head` may close the pipe before the output ends. That is not an error.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
    process.exit();
  });

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : 2;
    } else if (error instanceof InputError) {
      warn(translateText(error.message));
      process.exitCode = 1;
    } else {
      throw error;
    }
  }
}
