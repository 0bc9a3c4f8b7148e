import type { AllowedId } from '../languages.ts';

/** The strategy*.md pages of docs/teams, all in English or all in French. */
export interface GuidePages {
  readonly plain: string;
  readonly shapes: string;
  readonly python: string;
  readonly webassembly: string;
}

/** What a team reads about writing a strategy. It is spared the pages that are not about its contest. */
export function strategyGuide(
  { plain, shapes, python, webassembly }: GuidePages,
  gameId: string,
  { isPlain, languages }: { isPlain: boolean; languages: readonly AllowedId[] },
): string {
  const pages = [
    plain,
    !isPlain && shapes,
    languages.includes('python') && python,
    languages.includes('webassembly') && webassembly,
  ];
  return pages
    .filter(Boolean)
    .join('\n')
    .replace(/joute\/(walle|leduc)/g, `joute/${gameId}`);
}
