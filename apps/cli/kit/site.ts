// How the kit speaks to a contest's site.
import { type Command, Option } from 'commander';
import { type Input, Refusal, request } from '#api/client.ts';
import type { Message } from '#api/messages/words.ts';
import type { Answer, RouteName } from '#api/routes.ts';
import type { SubmissionView } from '#api/submissions.ts';
import { InputError, messageOf } from '#core/errors.ts';
import { inputError, language, t, translateText } from '../language.ts';

const REQUEST_TIMEOUT_MS = 30_000;
/** The largest strategy takes this long at half a megabit a second. */
const UPLOAD_TIMEOUT_MS = 300_000;

/** The server did not answer, or answered that it is in trouble. */
export class Unreachable extends InputError {}

export interface SiteOptions {
  readonly server?: string;
  readonly token?: string;
}

export interface Site {
  readonly origin: string;
  readonly token?: string;
  ask<Name extends RouteName>(name: Name, input: Input<Name>): Promise<Answer<Name>>;
}

export function withSiteOptions(
  command: Command,
  aboutToken = t("your team's token, or its whole secret link, which names the server too"),
): Command {
  return command
    .addOption(new Option('--server <url>', t("the site's address")).env('JOUTE_SERVER'))
    .addOption(new Option('--token <token>', aboutToken).env('JOUTE_TOKEN'));
}

function readOptions(options: SiteOptions): { token?: string; origin?: string } {
  const [, linkServer, token] = /^(?:(.*)\/sign-in#)?([!-~]+)$/.exec(options.token?.trim() ?? '') ?? [];
  const server = URL.parse(options.server || linkServer);
  return { token, origin: server?.protocol.startsWith('http') ? server.origin : undefined };
}

export function signIn(
  options: SiteOptions,
  command: Command,
  ifNoToken = t("error: give your team's secret link or token, with --token or JOUTE_TOKEN."),
): Site {
  const { token, origin } = readOptions(options);
  if (token === undefined) command.error(ifNoToken);
  if (origin === undefined)
    command.error(
      t("error: give the site's address, beginning with http:// or https://, with --server or JOUTE_SERVER."),
    );
  return siteAt(origin, token);
}

/** The site of an address that anyone may have sent. It gets the token only if that was given for it. */
export function visit(address: URL, options: SiteOptions, command: Command): Site {
  const { token, origin = command.getOptionValueSource('token') === 'cli' ? address.origin : undefined } =
    readOptions(options);
  return siteAt(address.origin, origin === address.origin ? token : undefined);
}

function siteAt(origin: string, token: string | undefined): Site {
  const headers = token === undefined ? undefined : { Authorization: `Bearer ${token}` };
  return {
    origin,
    token,
    ask: (name, input) =>
      request(origin, name, {
        ...input,
        headers,
        signal: AbortSignal.timeout(
          'body' in input && input.body instanceof FormData ? UPLOAD_TIMEOUT_MS : REQUEST_TIMEOUT_MS,
        ),
      }).catch(async (error) => {
        if (!(error instanceof Refusal))
          throw new Unreachable(
            t('Cannot reach {site}: {cause}.', { site: origin, cause: messageOf(error.cause ?? error) }),
          );
        const { status, error: said } = error;
        const text = said
          ? await inOwnWords(said.message, said)
          : t('{site} does not answer like Joute (status {status}).', { site: origin, status });
        throw new (status >= 500 ? Unreachable : InputError)(text);
      }),
  };
}

export type OpenContest = Extract<Answer<'GET /contests/:slug'>, { game: string }>;

export async function ownContest({ ask }: Site): Promise<{ team: { name: string }; contest: OpenContest }> {
  const { team } = await ask('GET /session', {});
  if (team === null) throw inputError("That is the organizers' token. This command needs a team's.");
  const contest = await ask('GET /contests/:slug', { slug: team.contest });
  if (contest.game === null) throw inputError('The contest has not opened yet.');
  return { team, contest };
}

export interface Version extends SubmissionView {
  readonly version: number;
  readonly isEntry: boolean;
}

/** The team's uploads, oldest first. They count from 1, the rejected ones too. */
export async function versionsOf({ ask }: Site, slug: string): Promise<Version[]> {
  const { submissions, entry } = await ask('GET /contests/:slug/submissions', { slug });
  return submissions
    .toReversed()
    .map((upload, index) => ({ ...upload, version: index + 1, isEntry: upload.id === entry }));
}

/** The server sends a code beside its English. */
export async function inOwnWords(english: string, said?: Message | null): Promise<string> {
  if (!said || language() === 'en') return english;
  const [{ inLanguage }, { default: french }] = await Promise.all([
    import('#api/messages/words.ts'),
    import('#api/messages/fr.json', { with: { type: 'json' } }),
  ]);
  return inLanguage(english, said, french, translateText);
}
