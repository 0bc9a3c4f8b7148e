import { seatOf } from '../seat.ts';
import type { Board, Cell } from './api.ts';
import { ORIENTATIONS } from './notation.ts';
import { shortestPath } from './paths.ts';
import { isOnBoard, type Position, type Settings, toCell, UNPLACED, winnerOf } from './position.ts';
import { EAST, hasWall, NORTH, pawnTargets, SOUTH, WEST } from './steps.ts';
import { buildWall } from './walls.ts';

/** What each wall adds to its cell's value, by direction. */
const WALL_VALUES = [2, 8, 4, 1];

/** The strategy's view. Each answer is a new value, so nothing here can change the position. */
export function makeBoard(settings: Settings, position: Position): Board {
  const { rows, cols, wallLength } = settings;
  const { pawns, stock, walls } = position;
  const isWall = (l: number, c: number, direction: number): boolean =>
    isOnBoard(settings, l, c) && hasWall(settings, walls, l, c, direction);
  const toCells = (cells: number[]): Cell[] => cells.map((cell) => toCell(settings, cell));

  return {
    rows,
    cols,
    wallLength,
    getBoardState: () => wallSums(settings, position),
    currentPosition: (player) =>
      pawns[seatOf(player)] === UNPLACED ? null : toCell(settings, pawns[player]),
    wallsLeft: (player) => stock[seatOf(player)],
    isNorthWall: (l, c) => isWall(l, c, NORTH),
    isSouthWall: (l, c) => isWall(l, c, SOUTH),
    isWestWall: (l, c) => isWall(l, c, WEST),
    isEastWall: (l, c) => isWall(l, c, EAST),
    canMovePawn: (player, l, c) =>
      isOnBoard(settings, l, c) && pawnTargets(settings, position, seatOf(player)).includes(l * cols + c),
    canPutWall: (l, c, ori) =>
      isOnBoard(settings, l, c) &&
      ORIENTATIONS.includes(ori) &&
      winnerOf(settings, position) === null &&
      typeof buildWall(settings, position, l, c, ORIENTATIONS.indexOf(ori)) !== 'string',
    possiblePawnMoves: (player) => toCells(pawnTargets(settings, position, seatOf(player))),
    shortestPath: (player) =>
      pawns[seatOf(player)] === UNPLACED ? [] : toCells(shortestPath(settings, walls, pawns[player], player)),
  };
}

function wallSums(settings: Settings, { walls }: Position): number[][] {
  const sums: number[][] = [];
  for (let l = 0; l < settings.rows; l++) {
    const row: number[] = [];
    for (let c = 0; c < settings.cols; c++) {
      let sum = 0;
      for (let direction = NORTH; direction <= EAST; direction++) {
        if (hasWall(settings, walls, l, c, direction)) sum += WALL_VALUES[direction];
      }
      row.push(sum);
    }
    sums.push(row);
  }
  return sums;
}
