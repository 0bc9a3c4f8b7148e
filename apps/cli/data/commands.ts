import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { RestoreOptions } from '#store/backup/restore.ts';
import { examples } from '../options.ts';
import { warn } from '../output.ts';
import { dataOption, portOption, publicUrlOption } from '../platform/commands.ts';
import type { DataLocation } from './location.ts';

/** Finds the data as `serve` does: DATABASE_URL is used if it is set, and otherwise the data folder. */
function locationOf(command: Command): DataLocation {
  const databaseUrl = process.env.DATABASE_URL;
  if (databaseUrl === undefined) {
    const folder = resolve(command.getOptionValue('data'));
    return { folder, name: folder };
  }
  if (namesTwoLocations(command)) warn('DATABASE_URL is set, so --data is not used.');
  return { databaseUrl, name: 'PostgreSQL (DATABASE_URL)' };
}

function namesTwoLocations(command: Command): boolean {
  return process.env.DATABASE_URL !== undefined && command.getOptionValueSource('data') === 'cli';
}

export function defineBackup(program: Command): void {
  program
    .command('backup')
    .description('save all stored data in one file, even while the platform runs')
    .argument('<file>', 'the file to write')
    .addOption(dataOption())
    .option('--force', 'replace the file if it exists', false)
    .addHelpText(
      'after',
      examples('joute backup friday.joute', 'DATABASE_URL=postgresql://… joute backup friday.joute'),
    )
    .action(async (path: string, { force }: { force: boolean }, command: Command) =>
      (await import('./backup.ts')).backUp(locationOf(command), path, force),
    );
}

export function defineRestore(program: Command): void {
  program
    .command('restore')
    .description('load a backup, while the platform is stopped')
    .argument('<file>', 'what "joute backup" wrote')
    .addOption(dataOption())
    .option('--force', 'replace the data that is there', false)
    .option(
      '--time-zone <zone>',
      'for an old backup: the time zone of the PostgreSQL server that it came from',
    )
    .addHelpText(
      'after',
      examples('joute restore friday.joute', 'DATABASE_URL=postgresql://… joute restore friday.joute'),
    )
    .action(async (path: string, options: RestoreOptions, command: Command) => {
      if (options.force && namesTwoLocations(command))
        command.error(
          'error: --data and DATABASE_URL are both given. Keep only the one whose data --force is to replace.',
        );
      await (await import('./restore.ts')).restoreFile(locationOf(command), path, options);
    });
}

export function defineLink(program: Command): void {
  program
    .command('link')
    .description("print a new organizers' sign-in link, even while the platform runs")
    .addOption(dataOption())
    .addOption(portOption())
    .addOption(publicUrlOption())
    .addHelpText('after', examples('joute link', 'joute link --public-url http://192.168.1.20:3000'))
    .action(async ({ port, publicUrl }: { port: number; publicUrl?: string }, command: Command) =>
      (await import('./link.ts')).printLink(locationOf(command), publicUrl ?? `http://127.0.0.1:${port}`),
    );
}
