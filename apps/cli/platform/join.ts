import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Command } from 'commander';
import { workerLine } from '#api/worker-line.ts';
import { InputError } from '#core/errors.ts';
import type { JoinedConfig, News } from '#core/service.ts';
import { printable } from '#core/text/text.ts';
import { type SiteOptions, signIn, withSiteOptions } from '../kit/site.ts';
import { t, translateText } from '../language.ts';
import { examples, jobsOption } from '../options.ts';
import { print, warn } from '../output.ts';
import { runUntilSignalled } from './signals.ts';
import { Supervised } from './supervised.ts';

export interface JoinOptions extends SiteOptions {
  readonly jobs: number;
}

/** `joute worker`, as far as it needs no database. */
export function defineJoin(program: Command): Command {
  return withSiteOptions(
    program.command('worker').description(t("lend this machine's cores to a site's tournaments")),
    t('a worker link, from the Workers page of the site'),
  )
    .addOption(jobsOption())
    .addHelpText('after', examples('joute worker --token LINK'))
    .action((options: JoinOptions, command: Command) => join(options, command));
}

/** Lends this machine's cores to a site, until it is stopped or its link is ended. */
export function join(
  options: JoinOptions,
  command: Command,
  ifNoLink = t(
    'error: give a worker link, with --token or JOUTE_TOKEN. An organizer makes one under Workers.',
  ),
): Promise<void> {
  const { origin, token } = signIn(options, command, ifNoLink);
  // A school's computers may reach the site only through HTTPS_PROXY, which Node otherwise ignores.
  process.env.NODE_USE_ENV_PROXY ??= '1';
  const config = { origin, token: String(token), jobs: options.jobs, key: randomBytes(16).toString('hex') };
  const shutOut = Promise.withResolvers<never>();
  const worker = new Supervised<JoinedConfig, null>('worker', {
    entry: 'judge/joined.js',
    onNews(news) {
      if (news.is === 'refused') return shutOut.reject(new InputError(describe(news, config)));
      (news.is === 'joined' ? print : warn)(describe(news, config));
    },
  });
  return runUntilSignalled([worker], async (stopping) => {
    await Promise.race([shutOut.promise, Promise.all([worker.start(config), once(stopping, 'abort')])]);
  });
}

function describe(news: News, { origin: site, token, jobs }: JoinedConfig): string {
  switch (news.is) {
    case 'joined':
      return t(
        'Joined {site} as {name}, for {jobs, plural, one {# match} other {# matches}} at a time. Leave this running. Ctrl-C stops.',
        { site, name: printable(news.name), jobs },
      );
    case 'unreachable':
      return t('Cannot reach {site}: {cause}. Still trying.', {
        site,
        cause: printable(news.cause).replace(/\.$/, ''),
      });
    case 'unable':
      return t('This machine is given no matches. {cause}', { cause: translateText(printable(news.cause)) });
    case 'outdated': {
      const line = workerLine(site, printable(news.kit), token, { isWindows: process.platform === 'win32' });
      return `${t('The site has another version of Joute. To upgrade, press Ctrl-C, then run this:')}\n\n${line}\n`;
    }
    case 'refused':
      return t(
        'This is not a worker link of {site}, or it has been ended. An organizer can make one under Workers.',
        { site },
      );
  }
}
