// Instant strategies that play any game.
import { readFileSync } from 'node:fs';
import { OP, wasm } from '../support/wasm.ts';
import { zipOf } from '../support/zips.ts';

/** Each strategy prints this with its owner's mark. Only the owner and the organizers may ever read it. */
export const LOG = 'PRIVATE-LOG-';

const STARTER = readFileSync('packages/games/tictactoe/starter.ts');

function typescript(dice, { walks }, mark) {
  const salt = dice.below(1000);
  const choice = dice.pick([
    `(${salt} * ++turn) % moves.length`,
    'Math.floor(Math.random() * moves.length)',
    // A rejudge changes nothing unless some strategy plays otherwise the second time.
    'Math.floor(performance.now() * 997 + ++turn) % moves.length',
  ]);
  // A race between pawns that only wander would always be a draw.
  const steps = `(move) => state.play(move).board.shortestPath(state.idInParty).length`;
  const narrow = `if (Math.random() < 0.${dice.between(5, 9)}) return moves.filter((move) => move[0] !== 'b').sort((a, b) => (${steps})(a) - (${steps})(b))[0];`;
  const fault = dice.pick(['', '', '', '', "return 'nonsense';", `throw new Error('${LOG}${mark}');`]);
  return `let turn = 0;
export function decidePlay(state: any): string {
  console.log('${LOG}${mark}');
  const moves: string[] = state.legalMoves();
  if (Math.random() < 0.02) { ${fault} }
  ${walks ? narrow : ''}
  return moves[${choice}];
}`;
}

function python(dice, mark) {
  return `import random
def decide_play(state):
    print('${LOG}${mark}')
    moves = state.legal_moves()
    return moves[(random.randrange(9) + ${dice.below(9)}) % len(moves)]
`;
}

/** It faults unless it has its data, its own `queue`, and a module that only `sys.path` leads to. */
function pythonProject(dice, mark, author) {
  return zipOf({
    'IATeam01.py': `import queue, sys\nassert queue.BOOK == b'\\0'\nsys.path.append('${author}')\nfrom brain import decide_play`,
    'queue.py': "BOOK = open('book.bin', 'rb').read()",
    'book.bin': '\0',
    [`${author}/brain.py`]: python(dice, mark),
  });
}

/** Its module chooses the move, from a byte of its binary file. A few trap now and then. */
function webAssembly(dice, mark, author) {
  const entry = `import { instantiate } from 'joute/wasi';
import compiled from './${author}.wasm';
import salt from './${author}.dat';
const engine = instantiate(compiled);
export function decidePlay(state: any): string {
  console.log('${LOG}${mark}');
  if (Math.random() < ${dice.pick([0, 0, 0.02])}) engine.fail(0);
  const moves: string[] = state.legalMoves();
  return moves[engine.choose(salt[state.numTurn % salt.length]) % moves.length];
}`;
  const functions = { choose: [OP.argument, OP.constant(dice.below(9)), OP.add], fail: [OP.unreachable] };
  return zipOf({
    'IATeam01.ts': entry,
    [`${author}.wasm`]: wasm({ functions, memories: [1] }),
    [`${author}.dat`]: Array.from({ length: 7 }, () => dice.below(256)),
  });
}

/** Gives a file's name and content. Students name files after themselves, so `author` may be in its paths. */
export function makeUpload(dice, plan, mark, author = 'bot') {
  if (plan.hasPython && dice.chance(0.25))
    return dice.chance(0.5)
      ? [`${author}.py`, python(dice, mark)]
      : [`${author}.zip`, pythonProject(dice, mark, author)];
  if (plan.hasWebAssembly && dice.chance(0.3)) return [`${author}.zip`, webAssembly(dice, mark, author)];
  const source = typescript(dice, plan, mark);
  if (dice.chance(0.75)) return [`${author}.ts`, source];
  const entry = `import { decide } from './${author}/brain';\nexport const decidePlay = (state: any) => decide(state);`;
  // A sloppy script, which finds the rest through an alias and by a path in another case.
  const script = {
    'IATeam01.ts': `brain = require('@own/Brain');\nexports.decidePlay = (state: any) => brain.decide(state);`,
    'tsconfig.json': JSON.stringify({
      compilerOptions: { alwaysStrict: false, paths: { '@own/*': [`./${author}/*`] } },
    }),
  };
  const files = dice.chance(0.5)
    ? dice.pick([{ 'IATeam01.ts': entry }, script])
    : { 'IATeamXX.ts': STARTER, [`${author}.ts`]: entry };
  const notes = dice.chance(0.5) ? 'README.md' : `notes of ${author}.txt`;
  // Only one file may look as if it plays.
  const inner = source.replace('function decidePlay', 'function decide');
  return [`${author}.zip`, zipOf({ ...files, [`${author}/brain.ts`]: inner, [notes]: author })];
}
