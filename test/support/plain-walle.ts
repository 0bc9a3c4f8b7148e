// Wall-e written the plain way, with no code from the engine: it tries every wall and searches
// both paths. It is the reference that the engine is compared with.

const STEPS = { N: [-1, 0], S: [1, 0], W: [0, -1], E: [0, 1] };
const BITS = { E: 1, N: 2, W: 4, S: 8 };
const OPPOSITE = { N: 'S', S: 'N', W: 'E', E: 'W' };

export function plainWalle({ rows, cols, walls, wallLength, placement }) {
  const goals = [rows - 1, 0];
  const inside = (l, c) => l >= 0 && l < rows && c >= 0 && c < cols;
  const same = (a, b) => a !== null && b !== null && a[0] === b[0] && a[1] === b[1];

  function neighbour(sums, [l, c], side) {
    const next = [l + STEPS[side][0], c + STEPS[side][1]];
    return inside(...next) && (sums[l][c] & BITS[side]) === 0 ? next : null;
  }

  const steps = new Int16Array(rows * cols);
  const queue = new Int16Array(rows * cols);

  function distance(sums, pawn, seat) {
    steps.fill(-1);
    let tail = 0;
    const visit = (cell, count) => {
      if (steps[cell] >= 0) return;
      steps[cell] = count;
      queue[tail++] = cell;
    };
    visit(pawn[0] * cols + pawn[1], 0);
    for (let head = 0; head < tail; head++) {
      const cell = queue[head];
      const l = (cell / cols) | 0;
      const c = cell - l * cols;
      if (l === goals[seat]) return steps[cell];
      const sum = sums[l][c];
      if (l > 0 && !(sum & BITS.N)) visit(cell - cols, steps[cell] + 1);
      if (l < rows - 1 && !(sum & BITS.S)) visit(cell + cols, steps[cell] + 1);
      if (c > 0 && !(sum & BITS.W)) visit(cell - 1, steps[cell] + 1);
      if (c < cols - 1 && !(sum & BITS.E)) visit(cell + 1, steps[cell] + 1);
    }
    return Infinity;
  }

  function pawnMoves({ sums, pawns }, seat) {
    return [...'NSWE'].flatMap((side) => {
      const next = neighbour(sums, pawns[seat], side);
      if (!same(next, pawns[1 - seat])) return next ? [next] : [];
      const behind = neighbour(sums, next, side);
      if (behind) return [behind];
      return [...('NS'.includes(side) ? 'WE' : 'NS')]
        .map((turn) => neighbour(sums, next, turn))
        .filter(Boolean);
    });
  }

  /** The sums with that S or E wall, or null if it does not fit or shuts a pawn in. */
  function build({ sums, middles, pawns }, l, c, side) {
    if (wallLength === 2 && middles.includes(`${l},${c}`)) return null;
    const built = sums.map((row) => [...row]);
    for (let part = 0; part < wallLength; part++) {
      const cell = side === 'S' ? [l, c + part] : [l + part, c];
      const across = inside(...cell) && neighbour(built, cell, side);
      if (!across) return null;
      built[cell[0]][cell[1]] += BITS[side];
      built[across[0]][across[1]] += BITS[OPPOSITE[side]];
    }
    return pawns.every((pawn, seat) => distance(built, pawn, seat) < Infinity) ? built : null;
  }

  function legalMoves(position) {
    const { pawns, seat, stock } = position;
    if (pawns.some((pawn, each) => pawn?.[0] === goals[each])) return [];
    if (pawns[seat] === null) return Array.from({ length: cols }, (_, c) => `i,${goals[1 - seat]},${c}`);
    const moves = pawnMoves(position, seat).map((cell) => `d,${cell}`);
    for (let l = 0; l < rows && stock[seat] > 0; l++) {
      for (let c = 0; c < cols; c++) {
        for (const side of 'SE') {
          if (build(position, l, c, side)) moves.push(`b,${l},${c},${side}`);
        }
      }
    }
    return moves;
  }

  function play(position, move) {
    const [kind, row, column, side] = move.split(',');
    const [l, c] = [Number(row), Number(column)];
    const { seat, pawns, stock, middles } = position;
    const next = { ...position, seat: 1 - seat };
    if (kind !== 'b') return { ...next, pawns: pawns.with(seat, [l, c]) };
    return {
      ...next,
      sums: build(position, l, c, side),
      middles: [...middles, `${l},${c}`],
      stock: stock.with(seat, stock[seat] - 1),
    };
  }

  const start = {
    seat: 0,
    pawns: placement
      ? [null, null]
      : [
          [0, cols >> 1],
          [rows - 1, cols >> 1],
        ],
    stock: [walls, walls],
    sums: Array.from({ length: rows }, () => new Array(cols).fill(0)),
    middles: [],
  };
  return { start, legalMoves, play, pawnMoves, distance };
}
