import { Command, CommanderError } from 'commander';
import manifest from 'joute/package.json' with { type: 'json' };
import { InputError } from '#core/errors.ts';
import { ChildLost } from '#sandbox/supervision/child.ts';
import { defineCheck } from './kit/check.ts';
import { definePlay } from './kit/play.ts';
import { warn } from './output.ts';
import { defineServe, defineWorker } from './platform/commands.ts';

const program = new Command('joute')
  .description('A judge for bot competitions.')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

for (const define of [definePlay, defineCheck, defineServe, defineWorker]) define(program);

// A reader such as `head` may leave early.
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
    warn(error.message);
    process.exitCode = 1;
  } else if (error instanceof ChildLost) {
    warn(`This machine could not play the match, through no fault of the strategies. ${error.message}`);
    process.exitCode = 3;
  } else {
    throw error;
  }
}
