import { zipSync } from 'fflate';

/** From each path to its text or its bytes. */
export const zipOf = (files) =>
  Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]))),
  );

/** A Wall-e strategy in three files. It walks a shortest path, and logs what its JSON says. */
export const PROJECT = {
  'IATeam01.ts':
    "import book from './data/book.json';\nimport { Mood, best } from './lib/choose';\nexport function decidePlay(state) {\n  console.log(book.motto, Mood.Calm);\n  return best(state);\n}\n",
  'lib/choose.ts':
    "import { State } from 'joute/walle';\nexport enum Mood { Calm }\nexport function best(state: State) {\n  const steps = (move: string) => state.play(move).board.shortestPath(state.idInParty).length;\n  return state.legalMoves().filter((move) => move[0] !== 'b').sort((a, b) => steps(a) - steps(b))[0];\n}\n",
  'data/book.json': '{ "motto": "en avant" }',
};

/** How a RAR 5 archive begins. */
export const RAR = Buffer.from('526172211a0701003392b5e50a01050600050101808000', 'hex');
