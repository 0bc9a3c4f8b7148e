/** docs/strategy.md and docs/strategy-shapes.md, in one language. */
export interface GuidePages {
  readonly plain: string;
  readonly shapes: string;
}

/** What a team reads about writing a strategy. The teams of a plain game are spared the page about other shapes. */
export function strategyGuide(
  { plain, shapes }: GuidePages,
  gameId: string,
  { seats }: { seats?: number },
): string {
  const text = seats === undefined ? plain : `${plain}\n${shapes}`;
  return text.replace(/joute\/(walle|leduc)/g, `joute/${gameId}`);
}
