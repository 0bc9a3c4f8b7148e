import { setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import { addressOf } from '#api/replay-address.ts';
import type { ReplayLink, ReportView } from '#api/reports.ts';
import { inputError, t } from '../../language.ts';
import { warn } from '../../output.ts';
import { gameOfRecord } from '../game-options.ts';
import { ownContest, type Site, versionsOf } from '../site.ts';
import type { Reading, ReportOptions } from './reading.ts';

const POLL_MS = 1000;
const PATIENCE_MS = 120_000;
/** A tournament may last for hours, and the coach waits behind it. This is time enough to count the matches so far. */
const PATIENCE_IN_TOURNAMENT_MS = 3000;

export async function askSite(site: Site, { upload }: ReportOptions, command: Command): Promise<Reading> {
  const { team, contest } = await ownContest(site);
  const versions = await versionsOf(site, contest.slug);
  const wanted = versions.find(({ version, isEntry }) =>
    upload === undefined ? isEntry : version === upload,
  );
  if (wanted === undefined)
    throw upload === undefined || versions.length === 0
      ? inputError('{team} has no accepted upload yet. Send one with "joute submit".', { team: team.name })
      : inputError('There is no version {version}. The newest is version {newest}.', {
          version: upload,
          newest: versions.length,
        });
  if (upload === undefined && versions.at(-1)?.status === 'checking')
    warn(
      t('Version {version} is still being checked, so it is not the entry yet.', {
        version: versions.length,
      }),
    );

  const game = await gameOfRecord({ game: contest.game }, site.origin, command);
  return {
    report: await waitForReport(site, contest.slug, wanted.id),
    player: team.name,
    version: wanted.version,
    game,
    howToWatch: (link) => site.origin + addressOf(contest.slug, link as ReplayLink),
  };
}

async function waitForReport({ ask }: Site, slug: string, id: number): Promise<ReportView> {
  const startedAt = Date.now();
  for (let polls = 0; ; polls++) {
    const report = await ask('GET /submissions/:id/report', { id });
    if (report.status === 'ready') return report;
    const { tournaments } = await ask('GET /contests/:slug/tournaments', { slug });
    const isBusy = tournaments.some(({ status }) => status === 'running');
    if (Date.now() - startedAt > (isBusy ? PATIENCE_IN_TOURNAMENT_MS : PATIENCE_MS)) {
      if (isBusy) warn(t('A tournament is running, and the rest of the report comes after it.'));
      return report;
    }
    if (polls === 1 && !isBusy) warn(t('The site is still playing or studying its matches. Waiting…'));
    await setTimeout(POLL_MS);
  }
}
