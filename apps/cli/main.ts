import { existsSync } from 'node:fs';
import { builtPath } from '#core/own-file.ts';
import { explainError, placeInGame } from '#games/evaluate.ts';
import { ChildLost } from '#sandbox/supervision/child.ts';
import { defineVerify } from './archive/command.ts';
import { defineBackup, defineLink, defineRestore } from './data/commands.ts';
import { defineGame } from './game/commands.ts';
import { defineChallenge } from './kit/challenge/command.ts';
import { defineCheck } from './kit/check.ts';
import { defineDebug } from './kit/debug.ts';
import { defineExercises } from './kit/exercises/command.ts';
import { defineFetch } from './kit/fetch.ts';
import { defineInit } from './kit/init/command.ts';
import { definePerft } from './kit/perft.ts';
import { definePlay } from './kit/play/command.ts';
import { defineReplay } from './kit/replay.ts';
import { defineReport } from './kit/report/command.ts';
import { defineSubmit } from './kit/submit.ts';
import { t } from './language.ts';
import { warn } from './output.ts';
import { defineServe, defineWorker } from './platform/commands.ts';
import { defineJoin } from './platform/join.ts';
import { program, runProgram } from './program.ts';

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
  defineReport,
  defineExercises,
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
  defineJoin(program);
}

try {
  await runProgram();
} catch (error) {
  if (error instanceof ChildLost) {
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
