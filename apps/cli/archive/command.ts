import { spawnSync } from 'node:child_process';
import type { Command } from 'commander';
import { InputError } from '#core/errors.ts';
import { loadGame } from '#games/load.ts';
import { chooseGame } from '../kit/game-options.ts';
import { chooseLanguage } from '../language.ts';
import { examples } from '../options.ts';
import { print, printJson, warn } from '../output.ts';
import { reportProblems, reportStandings } from './report.ts';

/** An archive's own rules run in an isolate, which needs Node to have been started with this. */
const FOR_ISOLATES = '--no-node-snapshot';

export function defineVerify(program: Command): void {
  program
    .command('verify')
    .description("replay a contest's archive, and check its standings and points")
    .argument('<archive>', "the zip from the organizers' page")
    .option('--json', 'print { verified, contest, tournaments, totals?, problems }')
    .option('--game <path>', "the folder of an organizer's own game")
    .addHelpText(
      'after',
      examples('joute verify walle-archive.zip', 'joute verify maze-archive.zip --game examples/maze'),
    )
    .action(async (path: string, options: { json?: true; game?: string }, command: Command) => {
      if (options.json) chooseLanguage('en');
      // These are imported only when needed, so that the other commands start without a zip reader.
      const [{ Archive }, { verifyArchive }] = await Promise.all([
        import('./archive.ts'),
        import('./verify.ts'),
      ]);
      await using archive = await Archive.open(path);
      const manifest = await archive.manifest();
      const wanted = manifest.contest.game;
      const { game } = await (options.game === undefined
        ? loadGame(wanted)
        : chooseGame(options.game, command));
      if (game.id !== wanted) throw new InputError(`${path} is a contest of ${wanted}, not of ${game.id}.`);

      const hasEarlierRules = manifest.tournaments.some(({ gameVersion }) => gameVersion !== game.version);
      if (hasEarlierRules && !process.execArgv.includes(FOR_ISOLATES)) {
        const again = [FOR_ISOLATES, ...process.execArgv, ...process.argv.slice(1)];
        process.exitCode = spawnSync(process.execPath, again, { stdio: 'inherit' }).status ?? 1;
        return;
      }
      const verification = await verifyArchive(archive, manifest, game);
      if (options.json) printJson(verification);
      else print(reportStandings(verification));
      if (verification.verified) return;
      warn(reportProblems(path, verification));
      process.exitCode = 1;
    });
}
