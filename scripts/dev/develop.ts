import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { InputError, messageOf } from '#core/errors.ts';
import type { ServiceName } from '#core/service.ts';
import { defineServe } from '../../apps/cli/platform/commands.ts';
import { type Development, serve } from '../../apps/cli/platform/serve.ts';
import type { ServeOptions } from '../../apps/cli/platform/welcome.ts';
import { writeJavaScriptTypes } from '../build/javascript-types.mjs';
import { bundlePrismaRuntime, generateClient } from '../build/prisma.mjs';
import { bundlePrograms } from '../build/programs.mjs';
import { DIST, deleteUnusedBuilds, holdBuild, inTurn, startBuild } from '../launcher/builds.mjs';
import { LaunchError, ROOT, say } from '../launcher/root.mjs';
import { Spares } from './spares.ts';
import { startVite, type Vite } from './vite.ts';
import { watchSources } from './watch.ts';

const DATA = 'data-dev';
/** This build is rewritten at each save, so no other process may use it. */
const BUILD = join(DIST, `dev.${process.pid}`);

/** Takes the flags of `joute serve`. */
export async function develop(): Promise<void> {
  const program = new Command();
  defineServe(program);
  const [command] = program.commands;
  const options = command
    .name('npm run dev --')
    .setOptionValue('data', DATA)
    .action(() => {})
    .parse()
    .opts<ServeOptions>();

  // A migration that is half written must never reach a real database.
  for (const name of ['DATABASE_URL', 'REDIS_URL']) {
    if (name in process.env) say(`${name} is ignored: development has its own data, in ${options.data}.`);
    delete process.env[name];
  }
  process.env.JOUTE_BUILD = pathToFileURL(BUILD).href;
  process.env.NODE_COMPILE_CACHE ??= join(ROOT, 'node_modules/.cache/node');

  await inTurn(() => {
    deleteUnusedBuilds();
    startBuild(BUILD);
    holdBuild(BUILD);
  });
  await run(options);
}

/** No app imports another, so a file of one service leaves the other running. */
function servicesThatRun(file: string): ServiceName[] {
  const both: ServiceName[] = ['server', 'worker'];
  const owner = both.find((name) => file.startsWith(`apps/${name}/`));
  return owner === undefined ? both : [owner];
}

async function run(options: ServeOptions): Promise<void> {
  const spares = new Spares();
  let vite: Vite | undefined;

  const listen: Development['listen'] = async (serverPort, restart) => {
    vite = await startVite(options, serverPort, BUILD);
    // After a failure, a service stays due until it has restarted.
    const due = new Set<ServiceName>();
    watchSources(vite.watcher, async (files) => {
      const savedAt = performance.now();
      for (const name of files.flatMap(servicesThatRun)) due.add(name);
      try {
        generateClient();
        await bundlePrograms(BUILD);
        await restart([...due]);
        const ms = Math.round(performance.now() - savedAt);
        say(`Restarted the ${[...due].join(' and the ')} in ${ms} ms, for ${files.join(', ')}.`);
        due.clear();
      } catch (error) {
        say(`${messageOf(error)}\nWaiting for the next save.`);
      }
    });
    return vite.port;
  };

  try {
    await Promise.all([bundlePrograms(BUILD), bundlePrismaRuntime(BUILD), writeJavaScriptTypes(BUILD)]);
    await serve(options, { fork: spares.fork, listen });
  } catch (error) {
    throw error instanceof InputError ? new LaunchError(error.message) : error;
  } finally {
    spares.close();
    await vite?.close();
  }
}
