import { type Command, Option } from 'commander';
import { collect, examples, jobsOption, webAddress, wholeNumber } from '../options.ts';
import { defineJoin, type JoinOptions, join } from './join.ts';
import type { ServeOptions } from './welcome.ts';

// An empty setting, as a compose file or a template leaves it, is an unset one.
for (const name of ['PORT', 'DATABASE_URL', 'REDIS_URL', 'JOUTE_ADMIN_TOKEN', 'JOUTE_PUBLIC_URL']) {
  if (process.env[name] === '') delete process.env[name];
}

export function portOption(): Option {
  return new Option('--port <n>', "the site's port")
    .env('PORT')
    .argParser(wholeNumber({ min: 0, max: 65_535 }))
    .default(3000);
}

export function publicUrlOption(): Option {
  return new Option('--public-url <url>', 'the address to put in links')
    .env('JOUTE_PUBLIC_URL')
    .argParser(webAddress);
}

export function dataOption(): Option {
  return new Option('--data <dir>', 'the folder of the embedded database, used without DATABASE_URL').default(
    'data',
  );
}

function ownGamesOption(): Option {
  return new Option(
    '--game <path>',
    'also offer the game in this folder; may be repeated (env: JOUTE_GAMES)',
  ).argParser(collect);
}

export function defineServe(program: Command): void {
  program
    .command('serve')
    .description('run the whole platform: the site, the queue and a worker')
    .addOption(portOption())
    .option('--host <address>', 'where to listen; 0.0.0.0 opens the site to the room', '127.0.0.1')
    .addOption(publicUrlOption())
    .addOption(dataOption())
    .addOption(jobsOption(0))
    .addOption(ownGamesOption())
    .option('--demo', 'also run a tournament of the sample strategies')
    .option('--revoke-links', "end the organizers' earlier sign-in links, and the worker links")
    .addHelpText(
      'after',
      examples(
        'joute serve --demo',
        'joute serve --host 0.0.0.0',
        'DATABASE_URL=postgresql://… REDIS_URL=redis://… joute serve --jobs 0',
      ),
    )
    .action(async (options: ServeOptions) => (await import('./serve.ts')).serve(options));
}

interface WorkerOptions extends JoinOptions {
  readonly healthPort?: number;
  readonly game?: string[];
}

const NO_WAY_IN =
  'error: a worker needs a link from the Workers page, with --token. Or it needs the DATABASE_URL of the platform, and its REDIS_URL if it has one.';

/** Where Joute is installed whole, a worker can also speak to the database itself. */
export function defineWorker(program: Command): void {
  defineJoin(program)
    .addOption(ownGamesOption())
    .option(
      '--health-port <n>',
      'answer health checks on this port of 127.0.0.1',
      wholeNumber({ min: 1, max: 65_535 }),
    )
    .addHelpText('after', '  DATABASE_URL=postgresql://… REDIS_URL=redis://… joute worker')
    .action(async (options: WorkerOptions, command: Command) => {
      const { game: gameFolders, jobs, healthPort } = options;
      const { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl } = process.env;
      if (databaseUrl !== undefined && command.getOptionValueSource('token') !== 'cli')
        return (await import('./worker.ts')).work({ databaseUrl, redisUrl, gameFolders, jobs, healthPort });
      if (options.token !== undefined && (gameFolders !== undefined || healthPort !== undefined))
        command.error(
          'error: --game and --health-port are for a worker with DATABASE_URL. A link brings its games from the site.',
        );
      await join(options, command, NO_WAY_IN);
    });
}
