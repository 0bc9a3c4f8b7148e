import { existsSync } from 'node:fs';
import { Command, CommanderError, Help, Option } from 'commander';
import manifest from 'joute/package.json' with { type: 'json' };
import { InputError } from '#core/errors.ts';
import { builtPath } from '#core/own-file.ts';
import { explainError, placeInGame } from '#games/evaluate.ts';
import { ChildLost } from '#sandbox/supervision/child.ts';
import { defineVerify } from './archive/command.ts';
import { defineBackup, defineLink, defineRestore } from './data/commands.ts';
import { defineGame } from './game/commands.ts';
import { defineChallenge } from './kit/challenge/command.ts';
import { defineCheck } from './kit/check.ts';
import { defineDebug } from './kit/debug.ts';
import { defineFetch } from './kit/fetch.ts';
import { defineInit } from './kit/init/command.ts';
import { definePerft } from './kit/perft.ts';
import { definePlay } from './kit/play/command.ts';
import { defineReplay } from './kit/replay.ts';
import { defineSubmit } from './kit/submit.ts';
import { t, translateText } from './language.ts';
import { warn } from './output.ts';
import { defineServe, defineWorker } from './platform/commands.ts';

const program = new Command('joute')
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

program.commandsGroup(t('For teams:'));
for (const define of [
  defineInit,
  definePlay,
  defineCheck,
  defineChallenge,
  defineReplay,
  defineDebug,
  defineSubmit,
  defineFetch,
  definePerft,
])
  define(program);
program.commandsGroup(t('For organizers:'));
// The teams' kit has no server.
if (existsSync(builtPath('services'))) {
  for (const define of [
    defineServe,
    defineWorker,
    defineLink,
    defineBackup,
    defineRestore,
    defineVerify,
    defineGame,
  ])
    define(program);
} else {
  defineWorker(program, { isKit: true });
}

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
  } else if (error instanceof ChildLost) {
    warn(
      t('This machine could not play the match, through no fault of the strategies. {cause}', {
        cause: error.message,
      }),
    );
    process.exitCode = 3;
  } else if (placeInGame(error) !== null) {
    warn(t("The game's own code failed: {error}", { error: explainError(error) }));
    process.exitCode = 1;
  } else {
    throw error;
  }
}
