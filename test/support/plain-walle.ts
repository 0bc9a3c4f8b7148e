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

  function distance(sums, pawn, seat) {
    const seen = new Uint8Array(rows * cols);
    seen[pawn[0] * cols + pawn[1]] = 1;
    const queue = [[pawn, 0]];
    for (const [cell, steps] of queue) {
      if (cell[0] === goals[seat]) return steps;
      for (const side of 'NSWE') {
        const next = neighbour(sums, cell, side);
        if (next === null || seen[next[0] * cols + next[1]]) continue;
        seen[next[0] * cols + next[1]] = 1;
        queue.push([next, steps + 1]);
      }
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

  /** The sums with that S or E wall, or null if it does not fit. */
  function build({ sums, middles }, l, c, side) {
    if (wallLength === 2 && middles.includes(`${l},${c}`)) return null;
    const built = sums.map((row) => [...row]);
    for (let part = 0; part < wallLength; part++) {
      const cell = side === 'S' ? [l, c + part] : [l + part, c];
      const across = inside(...cell) && neighbour(built, cell, side);
      if (!across) return null;
      built[cell[0]][cell[1]] += BITS[side];
      built[across[0]][across[1]] += BITS[OPPOSITE[side]];
    }
    return built;
  }

  function legalMoves(position) {
    const { pawns, seat, stock } = position;
    if (pawns.some((pawn, each) => pawn?.[0] === goals[each])) return [];
    if (pawns[seat] === null) return Array.from({ length: cols }, (_, c) => `i,${goals[1 - seat]},${c}`);
    const moves = pawnMoves(position, seat).map((cell) => `d,${cell}`);
    for (let l = 0; l < rows && stock[seat] > 0; l++) {
      for (let c = 0; c < cols; c++) {
        for (const side of 'SE') {
          const sums = build(position, l, c, side);
          if (sums && pawns.every((pawn, each) => distance(sums, pawn, each) < Infinity))
            moves.push(`b,${l},${c},${side}`);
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
