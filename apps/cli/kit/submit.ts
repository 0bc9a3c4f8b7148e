import { setTimeout } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import { type Input, Refusal, request } from '#api/client.ts';
import type { Answer, RouteName } from '#api/routes.ts';
import type { SubmissionView } from '#api/submissions.ts';
import { InputError, messageOf } from '#core/errors.ts';
import { examples } from '../options.ts';
import { warn } from '../output.ts';
import { readStrategyFile } from './files.ts';
import { announce } from './verdict.ts';

const POLL_MS = 300;
const REQUEST_TIMEOUT_MS = 30_000;
/** Enough for a server to be restarted while we wait. */
const PATIENCE_MS = 60_000;

/** The server did not answer, or answered that it is in trouble. */
class Unreachable extends InputError {}

type Ask = <Name extends RouteName>(name: Name, input: Input<Name>) => Promise<Answer<Name>>;

export function defineSubmit(program: Command): void {
  program
    .command('submit')
    .description("upload a strategy to your team's contest, and wait for the verdict")
    .argument('<file>', 'a strategy')
    .addOption(new Option('--server <url>', "the site's address").env('JOUTE_SERVER'))
    .addOption(
      new Option(
        '--token <token>',
        "your team's token, or its whole secret link, which names the server too",
      ).env('JOUTE_TOKEN'),
    )
    .addHelpText(
      'after',
      examples(
        'joute submit IATeam01.ts --token "http://192.168.1.20:3000/sign-in#4f9c…"',
        'joute submit IATeam01.ts --server http://192.168.1.20:3000 --token 4f9c…',
      ),
    )
    .action(async (path: string, options: { server?: string; token?: string }, command: Command) => {
      const [, linkServer, token] = /^(?:(.*)\/sign-in#)?([!-~]+)$/.exec(options.token?.trim() ?? '') ?? [];
      if (token === undefined)
        return command.error("error: give your team's secret link or token, with --token or JOUTE_TOKEN.");
      const server = URL.parse(options.server || linkServer);
      if (server === null || !server.protocol.startsWith('http')) {
        return command.error(
          "error: give the site's address, beginning with http:// or https://, with --server or JOUTE_SERVER.",
        );
      }
      await submit(path, server.origin, asker(server.origin, token));
    });
}

async function submit(path: string, site: string, ask: Ask): Promise<void> {
  const { fileName, bytes } = await readStrategyFile(path);
  const { team } = await ask('GET /session', {});
  if (team === null) throw new InputError("That is the organizers' token. An upload needs a team's.");

  const form = new FormData();
  form.set('file', new File([new Uint8Array(bytes)], fileName));
  const { id } = await ask('POST /contests/:slug/submissions', { slug: team.contest, body: form });
  warn(`Uploaded ${fileName} for ${team.name}. Waiting for the verdict…`);

  // An older server gives no warnings.
  const { status, message, warnings = [], warningReplays = [] } = await verdictOn(id, ask);
  if (status === 'checking') throw new InputError(message);
  const withReplay = (text: string, index: number): string =>
    warningReplays[index]
      ? `${text}\n\nWatch it: ${site}/c/${team.contest}/f/${warningReplays[index]}`
      : text;
  announce({ accepted: status === 'accepted', message, warnings: warnings.map(withReplay) });
}

/** Ends too when the platform gives up on the check, which it says in a message. */
async function verdictOn(id: number, ask: Ask): Promise<SubmissionView> {
  for (let heardAt = Date.now(); ; ) {
    await setTimeout(POLL_MS);
    try {
      const submission = await ask('GET /submissions/:id', { id });
      if (submission.status !== 'checking' || submission.message !== '') return submission;
      heardAt = Date.now();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (Date.now() - heardAt > PATIENCE_MS)
        throw new InputError(`${error.message} Your upload is stored: its verdict will be on the site.`);
    }
  }
}

function asker(origin: string, token: string): Ask {
  return (name, input) => {
    const options = {
      headers: { Authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    };
    return request(origin, name, { ...input, ...options }).catch((error) => {
      if (!(error instanceof Refusal))
        throw new Unreachable(`Cannot reach ${origin}: ${messageOf(error.cause ?? error)}.`);
      const message =
        error.error?.message ?? `${origin} does not answer like Joute (status ${error.status}).`;
      throw error.status >= 500 ? new Unreachable(message) : new InputError(message);
    });
  };
}
