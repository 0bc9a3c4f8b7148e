import type { LanguageId } from '../languages.ts';

/** strategy.md, strategy-shapes.md and strategy-python.md of docs/teams, all in English or all in French. */
export interface GuidePages {
  readonly plain: string;
  readonly shapes: string;
  readonly python: string;
}

/** What a team reads about writing a strategy. It is spared the pages that are not about its contest. */
export function strategyGuide(
  { plain, shapes, python }: GuidePages,
  gameId: string,
  { isPlain, languages }: { isPlain: boolean; languages: readonly LanguageId[] },
): string {
  const pages = [plain, !isPlain && shapes, languages.includes('python') && python];
  return pages
    .filter(Boolean)
    .join('\n')
    .replace(/joute\/(walle|leduc)/g, `joute/${gameId}`);
}
