// MasterIA is an alpha-beta search with iterative deepening, on a board of its own. The search
// works in arrays made once, so that garbage collection cannot make it late.
import type { State } from 'joute/walle';

// The board. A cell is `l * STRIDE + c`, and a move is `cell * 4 + kind`.

const STRIDE = 32;
const CELLS = 25 * STRIDE;
const MOVES = CELLS * 4;

// Numbered so that `side ^ 1` is the opposite, and `side ^ 2` and `side ^ 3` are sideways.
const SOUTH = 0;
const NORTH = 1;
const EAST = 2;
const WEST = 3;
const OFFSETS = Int32Array.of(STRIDE, -STRIDE, 1, -1);
/** The kind of a pawn move. The kind of a wall is its side, SOUTH or EAST. */
const PAWN = 3;
const NONE = -1;

/** One bit for each side of a cell that a wall or the rim closes. */
const closed = new Uint8Array(CELLS);
/** The cells whose south-east corner is the middle of a long wall. */
const middles = new Uint8Array(CELLS);
const pawns = new Int32Array(2);
const stocks = new Int32Array(2);
const game = { rows: 0, cols: 0, longWalls: false, turnsLeft: 0 };

const moveOf = (cell: number, kind: number): number => cell * 4 + kind;
const rowOf = (cell: number): number => cell >> 5;
const columnOf = (cell: number): number => cell & 31;
const isOpen = (cell: number, side: number): boolean => (closed[cell] & (1 << side)) === 0;
/** From the first cell of a long wall to its second. */
const along = (side: number): number => (side === SOUTH ? 1 : STRIDE);

function readBoard({ board, turnsLeft }: State): void {
  const { rows, cols } = board;
  Object.assign(game, { rows, cols, longWalls: board.wallLength === 2, turnsLeft });
  middles.fill(0);
  closed.fill(0b1111);
  for (let l = 0; l < rows; l++) {
    for (let c = 0; c < cols; c++) {
      if (l < rows - 1) toggleSide(l * STRIDE + c, SOUTH);
      if (c < cols - 1) toggleSide(l * STRIDE + c, EAST);
    }
  }
  // Scanning row by row meets a long wall's first half first, which tells us where its middle is.
  for (let l = 0; l < rows; l++) {
    for (let c = 0; c < cols; c++) {
      const cell = l * STRIDE + c;
      if (isOpen(cell, SOUTH) && board.isSouthWall(l, c)) toggleWall(cell, SOUTH);
      if (isOpen(cell, EAST) && board.isEastWall(l, c)) toggleWall(cell, EAST);
    }
  }
  for (const seat of [0, 1]) {
    const [l, c] = board.currentPosition(seat) ?? [0, 0];
    pawns[seat] = l * STRIDE + c;
    stocks[seat] = board.wallsLeft(seat);
  }
}

function toggleSide(cell: number, side: number): void {
  closed[cell] ^= 1 << side;
  closed[cell + OFFSETS[side]] ^= 1 << (side ^ 1);
}

function toggleWall(cell: number, side: number): void {
  toggleSide(cell, side);
  if (!game.longWalls) return;
  toggleSide(cell + along(side), side);
  middles[cell] ^= 1;
}

/** Whether there is room for the wall. It may still shut a pawn in. */
function fits(cell: number, side: number): boolean {
  if (cell < 0 || !isOpen(cell, side)) return false;
  return !game.longWalls || (middles[cell] === 0 && isOpen(cell + along(side), side));
}

function spell(move: number): string {
  const place = `${rowOf(move >> 2)},${columnOf(move >> 2)}`;
  if ((move & 3) === PAWN) return `d,${place}`;
  return `b,${place},${(move & 3) === SOUTH ? 'S' : 'E'}`;
}

// Paths. An exit is `cell * 4 + side`.

/** Holds the number of the last `visit` that reached each cell, so that it never needs clearing. */
const visitedOn = new Int32Array(CELLS);
const enteredBy = new Int32Array(CELLS);
const nextExit = new Int32Array(MOVES);
let visit = 0;
/** The last exit of the path that `distance` last found. `enteredBy` leads back from it. */
let lastExit = NONE;

/**
 * The steps from a pawn to its goal, or NONE. This is A*: a step forward wastes nothing, one
 * sideways wastes one and one back two, so three linked lists of exits do for a priority queue.
 */
function distance(seat: number): number {
  const forward = seat === 0 ? SOUTH : NORTH;
  const goal = seat === 0 ? game.rows - 1 : 0;
  let steps = Math.abs(goal - rowOf(pawns[seat]));
  let now = NONE;
  let soon = NONE;
  let later = NONE;
  let exit = NONE;
  visit++;
  for (let cell = pawns[seat]; rowOf(cell) !== goal; cell = (exit >> 2) + OFFSETS[exit & 3]) {
    if (visitedOn[cell] !== visit) {
      visitedOn[cell] = visit;
      enteredBy[cell] = exit;
      soon = withExit(withExit(soon, cell, EAST), cell, WEST);
      later = withExit(later, cell, forward ^ 1);
      now = withExit(now, cell, forward);
    }
    for (; now === NONE; steps++) {
      if (soon === NONE && later === NONE) return NONE;
      now = soon;
      soon = later;
      later = NONE;
    }
    exit = now;
    now = nextExit[exit];
  }
  lastExit = exit;
  return steps;
}

function withExit(list: number, cell: number, side: number): number {
  if (!isOpen(cell, side) || visitedOn[cell + OFFSETS[side]] === visit) return list;
  nextExit[cell * 4 + side] = list;
  return cell * 4 + side;
}

// The moves worth trying, on one stack that all the plies share.

const MAX_DEPTH = 40;
/** Forced moves do not count toward the depth, so a line can be longer. */
const MAX_PLY = 80;
const stack = new Int16Array(MAX_PLY * MOVES);
/** Stamped with the `visit` that found the rival's path, so that no wall is listed twice. */
const listedOn = new Int32Array(MOVES);
/** How well each move has done for each seat in this decision. The best are tried first. */
const merits = new Int32Array(2 * MOVES);
let top = 0;

function listMoves(seat: number, everyWall: boolean): void {
  listPawnMoves(seat);
  if (stocks[seat] === 0) return;
  // Only a wall across the rival's path can lengthen it, and one beside its pawn prepares a trap.
  distance(1 - seat);
  for (let exit = lastExit; exit !== NONE; exit = enteredBy[exit >> 2]) listWallsAcross(exit >> 2, exit & 3);
  for (let side = 0; side < 4; side++) listWallsAcross(pawns[1 - seat], side);
  // In a corridor, a wall behind our pawn leaves one path ahead, which the rules forbid anyone to close.
  const own = pawns[seat];
  const inCorridor = !isOpen(own, EAST) && !isOpen(own, WEST);
  if (!game.longWalls && inCorridor) listWallsAcross(own, seat === 0 ? NORTH : SOUTH);
  if (!everyWall) return;
  for (let cell = 0; cell < game.rows * STRIDE; cell++) {
    listWall(cell, SOUTH);
    listWall(cell, EAST);
  }
}

function listPawnMoves(seat: number): void {
  for (let side = 0; side < 4; side++) {
    if (!isOpen(pawns[seat], side)) continue;
    const next = pawns[seat] + OFFSETS[side];
    if (next !== pawns[1 - seat]) listStep(pawns[seat], side);
    else if (isOpen(next, side)) listStep(next, side);
    else {
      listStep(next, side ^ 2);
      listStep(next, side ^ 3);
    }
  }
}

function listStep(from: number, side: number): void {
  if (isOpen(from, side)) stack[top++] = moveOf(from + OFFSETS[side], PAWN);
}

function listWallsAcross(from: number, side: number): void {
  const cell = side === NORTH || side === WEST ? from + OFFSETS[side] : from;
  const kind = side === NORTH || side === SOUTH ? SOUTH : EAST;
  listWall(cell, kind);
  if (game.longWalls) listWall(cell - along(kind), kind);
}

function listWall(cell: number, side: number): void {
  const move = moveOf(cell, side);
  if (!fits(cell, side) || listedOn[move] === visit) return;
  listedOn[move] = visit;
  stack[top++] = move;
}

/** Brings the most promising of the moves from `index` up to `index`, and returns it. */
function pickMove(seat: number, index: number, hint: number): number {
  let pick = index;
  for (let other = index + 1; other < top && stack[pick] !== hint; other++) {
    const move = stack[other];
    if (move === hint || merits[seat * MOVES + move] > merits[seat * MOVES + stack[pick]]) pick = other;
  }
  const move = stack[pick];
  stack[pick] = stack[index];
  stack[index] = move;
  return move;
}

// Scores, always for the seat to move.

const STEP = 100;
/** A wall that is kept is worth more than the one step that it costs at once, because it can set a trap. */
const SHORT_WALL = 180;
const LONG_WALL = 105;
/** The last few long walls get a bonus, because they keep the rival from running freely. */
const LAST_WALLS = 3;
const LAST_WALL_BONUS = 60;
/** The value of leading when the rival has no wall left. Only a jump can still change the result. */
const RACE_WON = 200_000;
const WIN = 1_000_000;
const INFINITE = 2 * WIN;

function stockScore(seat: number): number {
  const walls = stocks[seat];
  return game.longWalls
    ? walls * LONG_WALL + Math.min(walls, LAST_WALLS) * LAST_WALL_BONUS
    : walls * SHORT_WALL;
}

/** In a decided race, the winner should still hurry, and the loser keep walking in case the winner does not. */
const raceScore = (winnerSteps: number, loserSteps: number): number =>
  RACE_WON - winnerSteps * STEP + loserSteps;

function evaluate(seat: number, mine: number, theirs: number, turnsLeft: number): number {
  const canArrive = 2 * mine - 1 <= turnsLeft;
  const rivalCanArrive = 2 * theirs <= turnsLeft;
  if (canArrive && mine <= theirs && stocks[1 - seat] === 0) return raceScore(mine, theirs);
  if (rivalCanArrive && theirs < mine && stocks[seat] === 0) return -raceScore(theirs, mine);
  // Having the move is worth half a step forward.
  const score = (theirs - mine) * STEP + STEP / 2 + stockScore(seat) - stockScore(1 - seat);
  // A lead means little to a pawn that cannot arrive before the turn cap.
  return (score > 0 ? canArrive : rivalCanArrive) ? score : score >> 4;
}

// The search. It negates with `0 - x`, since `-x` can make -0, a float that the engine allocates.

const randomKeys = (): Int32Array => Int32Array.from({ length: MOVES }, () => Math.random() * 2 ** 32);
const keys = [randomKeys(), randomKeys()];
const plyKeys = randomKeys();
const stockKeys = randomKeys();

/** The two races hardly touch, so most positions are reached in many orders. The table has four numbers for each. */
const SLOTS = 2 ** 18;
const table = new Int32Array(4 * SLOTS);
const [KEY, DEPTH, SCORE, MOVE] = [0, 1, 2, 3];
/** These bits lie under the depth, and say what the score is. An exact one has both. */
const [AT_LEAST, AT_MOST] = [1, 2];

const clock = { timeLeftMs: (): number => 0, reserveMs: 0, nodes: 0, expired: false };
let wallsKey = 0;
let choice = NONE;

function outOfTime(): boolean {
  if (++clock.nodes % 16 === 0 && clock.timeLeftMs() < clock.reserveMs) clock.expired = true;
  return clock.expired;
}

/** The position's score, exact only between `alpha` and `beta`. */
function search(seat: number, depth: number, ply: number, alpha: number, beta: number): number {
  const theirs = distance(1 - seat);
  const mine = distance(seat);
  // The last wall shut a pawn in. It is illegal, so it scores worse than any defeat.
  if (mine === NONE || theirs === NONE) return INFINITE;
  if (theirs === 0) return ply - WIN;
  if (ply === game.turnsLeft) return 0;
  const estimate = evaluate(seat, mine, theirs, game.turnsLeft - ply);
  if (ply === MAX_PLY - 1) return estimate;
  // Closing each gap into the goal row as the rival reaches it pays off only at the end, so such a line is followed to there.
  if (theirs === 1 && mine > 1 && stocks[seat] > 0 && !game.longWalls)
    return searchMoves(seat, depth + 1, ply, alpha, beta);
  if (depth === 0) return estimate;
  // Near the horizon, a wide enough lead is unlikely to be undone.
  const swing = game.longWalls ? 50 : 125;
  const outOfReach = depth <= 4 && beta > -RACE_WON / 2 && estimate - (depth - 1) * swing >= beta;
  return outOfReach ? estimate : searchMoves(seat, depth, ply, alpha, beta);
}

function searchMoves(seat: number, depth: number, ply: number, floor: number, beta: number): number {
  const key =
    wallsKey ^
    keys[0][moveOf(pawns[0], PAWN)] ^
    keys[1][moveOf(pawns[1], PAWN)] ^
    plyKeys[ply] ^
    stockKeys[stocks[0]];
  const slot = 4 * (key & (SLOTS - 1));
  const isKnown = table[slot + KEY] === key && ply > 0;
  if (isKnown && table[slot + DEPTH] >> 2 >= depth) {
    const known = table[slot + SCORE];
    const needed = known >= beta ? AT_LEAST : known <= floor ? AT_MOST : AT_LEAST | AT_MOST;
    if ((table[slot + DEPTH] & needed) === needed) return known;
  }
  const hint = isKnown ? table[slot + MOVE] : ply === 0 ? choice : NONE;
  let bestMove = hint;
  const first = top;
  // Other walls may protect our own path. There are many of them, so they are tried only for the first move.
  listMoves(seat, ply === 0 && depth > 2);
  let alpha = floor;
  let best = -INFINITE;
  for (let index = first; index < top && alpha < beta; index++) {
    const move = pickMove(seat, index, hint);
    // A later move must first show, in a narrower and shallower search, that it may be better.
    const trial = index - first >= 3 && depth >= 3 ? depth - 2 : depth;
    const needsTrial = index > first && (trial < depth || alpha + 1 < beta);
    let score = needsTrial ? tryMove(seat, move, trial, ply, alpha, alpha + 1) : INFINITE;
    if (score > alpha) score = tryMove(seat, move, depth, ply, alpha, beta);
    if (outOfTime()) break;
    best = Math.max(best, score);
    if (score <= alpha) continue;
    alpha = score;
    bestMove = move;
    merits[seat * MOVES + move] += depth * depth;
    if (ply === 0) choice = move;
  }
  top = first;
  table[slot + KEY] = key;
  table[slot + DEPTH] = 4 * depth + (best > floor ? AT_LEAST : 0) + (best < beta ? AT_MOST : 0);
  table[slot + SCORE] = best;
  table[slot + MOVE] = bestMove;
  return best;
}

function tryMove(
  seat: number,
  move: number,
  depth: number,
  ply: number,
  alpha: number,
  beta: number,
): number {
  if (clock.expired) return alpha;
  const from = pawns[seat];
  const isStep = (move & 3) === PAWN;
  if (isStep) pawns[seat] = move >> 2;
  else spendWall(seat, move, 1);
  const score = 0 - search(1 - seat, depth - 1, ply + 1, 0 - beta, 0 - alpha);
  if (isStep) pawns[seat] = from;
  else spendWall(seat, move, -1);
  return score;
}

/** Builds the wall, or takes it back. */
function spendWall(seat: number, move: number, count: 1 | -1): void {
  toggleWall(move >> 2, move & 3);
  stocks[seat] -= count;
  wallsKey ^= keys[0][move];
}

/** Resets the visit numbers long before they could overflow, and all that the last decision learnt. */
function forget(): void {
  visit = 0;
  visitedOn.fill(0);
  listedOn.fill(0);
  merits.fill(0);
  // With another key for the walls, nothing in the table is found again.
  wallsKey = (Math.random() * 2 ** 32) | 0;
}

/** Searches ever deeper, until time runs out or more of it would change nothing. */
function deepen(seat: number): number {
  listMoves(seat, false);
  const forced = top === 1 && stocks[seat] === 0;
  // Pawn moves come first, so there is a legal reply even if no search ends in time.
  choice = stack[0];
  // Noise in the order of moves settles ties, so that matches differ.
  while (top > 0) merits[seat * MOVES + stack[--top]] = Math.random() * 4;
  for (let depth = 1; depth <= MAX_DEPTH && !forced && !clock.expired; depth++) {
    const certainty = Math.abs(searchMoves(seat, depth, 0, -INFINITE, INFINITE));
    // Even a pure race is searched a few turns deep, in order to see jumps.
    if (certainty > WIN / 2 || (certainty > RACE_WON / 2 && depth >= 10) || depth === game.turnsLeft) break;
  }
  return choice;
}

export function decidePlay(state: State): string {
  const { board, idInParty: me, timeLeftMs } = state;
  Object.assign(clock, { timeLeftMs, reserveMs: 8 + timeLeftMs() / 8, nodes: 0, expired: false });
  if (board.currentPosition(me) === null) {
    // A long wall is best passed from the middle. With short ones, a pawn on the rim is the hardest to drive into a corner.
    const column =
      board.wallLength === 2
        ? Math.floor(board.cols / 2 + Math.random() * 2 - 1)
        : Math.round(Math.random()) * (board.cols - 1);
    return `i,${me === 0 ? 0 : board.rows - 1},${column}`;
  }
  readBoard(state);
  forget();
  return spell(deepen(me));
}
