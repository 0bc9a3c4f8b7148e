// Wall-e strategies whose results are known in advance.

/** `body` runs at each decision, before a legal move is returned. */
export const doing = (body, top = '') => `${top}
export function decidePlay(state: any): any {
  ${body}
  return state.legalMoves()[0];
}`;

/** Runs down its own column, the first for seat 0 and the last for seat 1, after `waits` wasted pairs of steps. */
export const runner = (waits = 0, body = '') => `
export function decidePlay(state: any): string {
  ${body}
  const me = state.idInParty;
  const [home, c] = me === 0 ? [0, 0] : [10, 8];
  if (state.numTurn === 0) return \`i,\${home},\${c}\`;
  if (state.numTurn <= ${2 * waits}) return \`d,\${home},\${state.numTurn % 2 === 0 ? c : Math.abs(c - 1)}\`;
  return \`d,\${state.board.currentPosition(me)[0] + (me === 0 ? 1 : -1)},\${c}\`;
}`;

/** Never leaves its home row. */
export const IDLER = runner(1000);

export const thinking = (ms) => `for (const end = performance.now() + ${ms}; performance.now() < end; );`;

/** Makes a match last, at a cost that does not grow with the many turns of an upload's check. */
export const thinkingOnce = (ms) => `if (state.numTurn === 0) { ${thinking(ms)} }`;

/** Quick in its check, whose opponents do not start in a corner, and slow against a `runner`. */
export const thinkingAgainstRunner = (ms) => againstRunner(thinking(ms));

/** The same, but for only one decision of each match. */
export const thinkingOnceAgainstRunner = (ms) =>
  againstRunner(`if (state.numTurn === 1) { ${thinking(ms)} }`);

const againstRunner = (body) =>
  `if (state.history.includes('i,0,0') && state.history.includes('i,10,8')) { ${body} }`;

/** Uses no chance, and plays any position. It weighs the rival's way `spite` times its own. */
export const greedy = (spite) => `
export function decidePlay(state: any): string {
  const me = state.idInParty;
  const worth = ({ board }: any) => ${spite} * board.shortestPath(1 - me).length - board.shortestPath(me).length;
  return state.legalMoves().map((move: string) => [move, worth(state.play(move))]).sort((a, b) => b[1] - a[1])[0][0];
}`;
