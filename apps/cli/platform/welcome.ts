import type { ServerDetails } from '#core/service.ts';
import { plural } from '#core/text/text.ts';
import { hostsOf, isLoopback, originOf } from '#store/service/addresses.ts';

export interface ServeOptions {
  readonly port: number;
  readonly host: string;
  readonly publicUrl?: string;
  readonly data: string;
  readonly jobs: number;
  readonly game?: string[];
  readonly demo?: true;
  readonly revokeLinks?: true;
}

/** The text that `serve` prints at its start. `dataFolder` is `null` on PostgreSQL. */
export function welcome(
  options: ServeOptions,
  { port, organizerToken }: ServerDetails,
  dataFolder: string | null,
): string {
  const { host, publicUrl, jobs, demo } = options;
  const addressOf = (name: string): string => originOf(name, port);
  const roomHosts = hostsOf(host);
  // Teams' links are made from the address that the browser used, so it has to be the room's.
  const site = publicUrl ?? addressOf(roomHosts[0] ?? 'localhost');
  const room =
    publicUrl ??
    (isLoopback(host)
      ? 'only this machine can reach the site. To open it, add --host 0.0.0.0 (npm start -- --host 0.0.0.0)'
      : roomHosts.map(addressOf).join(' or ') || 'this machine is on no network');

  const rows = [
    ['Site', site],
    ...(demo ? [['Demo', `${site}/c/demo`]] : []),
    ['Organizers', signInLink(site, organizerToken)],
    ['The room', room],
    ['Data', dataFolder ?? 'PostgreSQL (DATABASE_URL)'],
    [
      'Judging',
      jobs === 0 ? 'not here: run "joute worker"' : `${plural(jobs, 'match', 'matches')} at a time`,
    ],
  ];
  return [
    '\nJoute is running.\n',
    ...rows.map(([label, value]) => `  ${label.padEnd(12)}${value}`),
    "\nKeep the organizers' link to yourself. Ctrl-C stops Joute.",
  ].join('\n');
}

export function cannotJudge(problem: string): string {
  return `
This machine cannot run strategies, so it judges nothing. ${problem}
The sandbox runs on Linux with a recent glibc, macOS on Arm, and Windows on x64. Joute keeps trying.`;
}

/** `token` is `null` where the operator chose it, and it must not be printed. */
export function signInLink(site: string, token: string | null): string {
  return `${site}/sign-in#${token ?? '<your JOUTE_ADMIN_TOKEN>'}`;
}
