// How fast each strategy would play, from its upload check.
import { LRUCache } from 'lru-cache';
import { DEFAULT_LANGUAGE, isZipName, type LanguageId, languageOf } from '#core/languages.ts';
import { type ContestSettings, moveMsOf } from '#core/match/settings.ts';
import { decisionMsWith, type Pace } from '#core/ranking/forecast.ts';
import type { Submission } from '#store/database.ts';
import { type Library, projectOfSubmission } from '../submissions/projects.ts';
import type { Group } from './times.ts';

/** By the zip's hash. A page asks for its forecast every few seconds, and opening every project each time would be slow. */
const languagesOfZips = new LRUCache<string, LanguageId>({ max: 10_000 });

async function languageOfUpload(
  library: Library,
  { id, fileName, sha256 }: Pick<Submission, 'id' | 'fileName' | 'sha256'>,
): Promise<LanguageId> {
  if (!isZipName(fileName)) return languageOf(fileName);
  const language = languagesOfZips.get(sha256) ?? (await projectOfSubmission(library, id)).language;
  languagesOfZips.set(sha256, language);
  return language;
}

/** Gives a strategy's pace under these settings. One that no check has timed is taken to use its whole budget. */
export async function pacesOf(
  library: Library,
  strategies: Group,
  settings: ContestSettings,
): Promise<(strategy: string) => Pace> {
  const { moveMs, maxTurns, seats } = settings;
  const uploads = await library.db.submission.findMany({
    where: { id: { in: strategies.map(Number).filter(Number.isInteger) }, decisionMs: { not: null } },
    select: { id: true, fileName: true, sha256: true, budgetMs: true, decisionMs: true, turns: true },
  });
  const languageMatters = Object.keys(settings.languageMoveMs).length > 0;
  const paces = new Map<string, Pace>();
  for (const upload of uploads) {
    const language = languageMatters ? await languageOfUpload(library, upload) : DEFAULT_LANGUAGE;
    paces.set(String(upload.id), {
      decisionMs: decisionMsWith(
        moveMsOf(settings, language),
        Number(upload.decisionMs),
        Number(upload.budgetMs),
      ),
      turns: Math.min(seats * maxTurns, Number(upload.turns)),
    });
  }
  return (strategy) => paces.get(strategy) ?? { decisionMs: moveMs, turns: 0 };
}
