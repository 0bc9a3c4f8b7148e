import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import type { SubmissionView } from '#api/submissions.ts';
import { InputError } from '#core/errors.ts';
import { printable } from '#core/text/text.ts';
import { gamePhrases } from '#games/french.ts';
import { loadGames } from '#games/load.ts';
import { boundsOf, STATED } from '#sandbox/project/bounds.ts';
import { inputError, learnWords, t, translateText } from '../language.ts';
import { examples } from '../options.ts';
import { warn } from '../output.ts';
import { prepareUpload } from './parcel.ts';
import { inOwnWords, type Site, type SiteOptions, signIn, Unreachable, withSiteOptions } from './site.ts';
import { announce } from './verdict.ts';

const POLL_MS = 300;
/** Enough for a server to be restarted while we wait. */
const PATIENCE_MS = 60_000;

export function defineSubmit(program: Command): void {
  withSiteOptions(program.command('submit'))
    .description(t("upload a strategy to your team's contest, and wait for the verdict"))
    .argument('<file>', t('a strategy: a zip, a folder, or a file, which takes along those that it names'))
    .addHelpText(
      'after',
      examples(
        'joute submit IATeam01.ts --token "http://192.168.1.20:3000/sign-in#4f9c…"',
        'joute submit IATeam01.ts --server http://192.168.1.20:3000 --token 4f9c…',
      ),
    )
    .action((path: string, options: SiteOptions, command: Command) => submit(path, signIn(options, command)));
}

async function submit(path: string, site: Site): Promise<void> {
  const { team } = await site.ask('GET /session', {});
  if (team === null) throw inputError("That is the organizers' token. An upload needs a team's.");
  const contest = await site.ask('GET /contests/:slug', { slug: team.contest });
  // A contest that has not opened keeps its settings to itself, and refuses the upload.
  const bounds = 'settings' in contest ? boundsOf(contest.settings) : STATED;
  const { fileName, bytes } = await prepareUpload(path, bounds, site.token);

  const form = new FormData();
  form.set('file', new File([new Uint8Array(bytes)], fileName));
  const { id, tooLateFor = [] } = await site.ask('POST /contests/:slug/submissions', {
    slug: team.contest,
    body: form,
  });
  warn(t('Uploaded {file} for {team}. Waiting for the verdict…', { file: fileName, team: team.name }));
  for (const { name } of tooLateFor)
    warn(
      t(
        '{stage} started without waiting for your extension. This upload plays in it only if an organizer runs it again.',
        {
          stage: printable(name),
        },
      ),
    );
  await learnWords(async () => gamePhrases((await loadGames()).values()));

  const { status, message: english, said, warnings, warningReplays, contents } = await verdictOn(id, site);
  const message = await inOwnWords(english, said);
  if (status === 'checking') throw new InputError(message);
  const withReplay = (text: string, index: number): string =>
    warningReplays[index]
      ? `${text}\n\n${t('Watch it: {link}', { link: `${site.origin}/c/${team.contest}/f/${warningReplays[index]}` })}`
      : text;
  announce({ accepted: status === 'accepted', message, contents, warnings: warnings.map(withReplay) });
}

/** Ends too when the platform gives up on the check, which it says in a message. */
async function verdictOn(id: number, { ask }: Site): Promise<SubmissionView> {
  for (let heardAt = Date.now(); ; ) {
    await setTimeout(POLL_MS);
    try {
      const submission = await ask('GET /submissions/:id', { id });
      if (submission.status !== 'checking' || submission.message !== '') return submission;
      heardAt = Date.now();
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (Date.now() - heardAt > PATIENCE_MS)
        throw inputError('{problem} Your upload is stored: its verdict will be on the site.', {
          problem: translateText(error.message),
        });
    }
  }
}
