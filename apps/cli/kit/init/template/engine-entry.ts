// This file joins the judge to ENGINE, where your strategy is. After each change there, run: npm run build
import type { State } from 'joute/walle';
import { instantiate } from 'joute/wasi';
import compiled from './engine.wasm';

let state: State;
let moves: string[];
let history: readonly string[];

// What the engine may ask. To tell it more of state.board, add a function here, and declare it in BINDING.
const judge = {
  seat: () => state.idInParty,
  time_left_ms: () => state.timeLeftMs(),
  random_below: (bound: number) => Math.floor(Math.random() * bound),
  move_count: () => moves.length,
  move_wins: (index: number) => state.play(moves[index]).outcome()?.winner === state.idInParty,
  move_text: (index: number, address: number, size: number) => write(moves[index], address, size),
  history_length: () => history.length,
  history_text: (index: number, address: number, size: number) => write(history[index], address, size),
  print: (address: number, size: number) => console.log(new TextDecoder().decode(bytesAt(address, size))),
};

const engine = instantiate<{ decide(): number }>(compiled, { judge });

function bytesAt(address: number, size: number): Uint8Array {
  return new Uint8Array(engine.memory.buffer, address, size);
}

// Only numbers pass between the two sides, so a text goes through the engine's memory.
function write(text: string, address: number, size: number): number {
  return new TextEncoder().encodeInto(text, bytesAt(address, size)).written;
}

export function decidePlay(given: State): string {
  state = given;
  moves = given.legalMoves();
  history = given.history;
  return moves[engine.decide()];
}
