// How fast each strategy would play, from its upload check.
import { LRUCache } from 'lru-cache';
import { DEFAULT_LANGUAGE, isZipName, type LanguageId, languageOf } from '#core/languages.ts';
import { type ContestSettings, moveMsOf } from '#core/match/settings.ts';
import { decisionMsWith, type Pace } from '#core/ranking/forecast.ts';
import type { Database, Submission } from '#store/database.ts';
import { projectOfSubmission } from '../submissions/projects.ts';
import { readTimeLimits } from './time-limits.ts';
import type { Group } from './times.ts';

/** By the zip's hash. A page asks for its forecast every few seconds, and opening every project each time would be slow. */
const languagesOfZips = new LRUCache<string, LanguageId>({ max: 10_000 });

async function languageOfUpload(
  db: Database,
  { id, fileName, sha256 }: Pick<Submission, 'id' | 'fileName' | 'sha256'>,
): Promise<LanguageId> {
  if (!isZipName(fileName)) return languageOf(fileName);
  const language = languagesOfZips.get(sha256) ?? (await projectOfSubmission(db, id)).language;
  languagesOfZips.set(sha256, language);
  return language;
}

/** Gives a strategy's pace under these settings. One that no check has timed is taken to use its whole budget. */
export async function pacesOf(
  db: Database,
  contestId: number,
  strategies: Group,
  settings: ContestSettings,
): Promise<(strategy: string) => Pace> {
  const { moveMs, maxTurns, seats = 1 } = settings;
  const uploads = await db.submission.findMany({
    where: { id: { in: strategies.map(Number).filter(Number.isInteger) }, decisionMs: { not: null } },
    select: { id: true, fileName: true, sha256: true, receivedAt: true, decisionMs: true, turns: true },
  });
  const history = await readTimeLimits(db, contestId);
  const languageMatters = [settings, ...history].some(
    ({ languageMoveMs = {} }) => Object.keys(languageMoveMs).length > 0,
  );
  const paces = new Map<string, Pace>();
  for (const upload of uploads) {
    const decisionMs = Number(upload.decisionMs);
    const language = languageMatters ? await languageOfUpload(db, upload) : DEFAULT_LANGUAGE;
    const budgetsSince = history
      .filter(({ until }) => until === null || until > upload.receivedAt)
      .map((limits) => moveMsOf(limits, language));
    // If it took longer than was allowed when it arrived, its check waited until the time had been raised.
    const checkedMs = budgetsSince.find((ms) => ms >= decisionMs) ?? decisionMs;
    paces.set(String(upload.id), {
      decisionMs: decisionMsWith(moveMsOf(settings, language), decisionMs, checkedMs),
      turns: Math.min(seats * maxTurns, Number(upload.turns)),
    });
  }
  return (strategy) => paces.get(strategy) ?? { decisionMs: moveMs, turns: 0 };
}
