// Quoridor is Wall-e with other settings, so a strategy sees the same board.
export type { Board, Cell, Orientation, Outcome, Seat, State } from 'joute/walle';
