// The ways in which a file can offer its `decidePlay`.
import { expect, test } from 'vitest';
import { table } from '../../../../test/support/table.ts';

const { play } = table();

test.each([
  'export default function (state) { return state.legalMoves()[0]; }',
  'const mine = (state) => state.legalMoves()[0]; export default mine;',
  'function decidePlay(state) { return state.legalMoves()[0]; }',
  'export const decidePlay = ({ legalMoves }) => legalMoves()[0];',
  'function decidePlay() { return "i,0,0"; } export default { decidePlay };',
  'import { State } from "joute/walle"; enum K { I = "i,0,0" } export function decidePlay(s: State): number { return K.I; }',
  'const move = await Promise.resolve("i,0,0"); export const decidePlay = () => move;',
  'const team = { name: "A" }; export default team; function decidePlay() { return "i,0,0"; }',
  'export default Object.freeze({}); function decidePlay() { return "i,0,0"; }',
  'export default () => "i,0,0"; function decidePlay() { return "unseen"; }',
  'export default () => "unseen"; export function decidePlay() { return "i,0,0"; }',
  'module.exports = { decidePlay: () => "i,0,0" };',
  'module.exports = function () { return "i,0,0"; };',
  'function decidePlay() { return "i,0,0"; } module.exports = { decidePlay };',
  'function decidePlay() { return "i,0,0"; } module.exports.helper = 1;',
  '"use strict"; Object.defineProperty(exports, "__esModule", { value: true }); exports.default = () => "i,0,0";',
  'exports.decidePlay = () => "i,0,0";',
  'export = { decidePlay: () => "i,0,0" };',
  'if (typeof module !== "undefined") module.exports = () => "i,0,0";',
  'function decidePlay() { return "i,0,0"; } if (typeof module !== "undefined") { module.exports = {}; process.exit(); }',
  'const module = { exports: 0 }; module.exports = 1; export const decidePlay = () => "i,0,0";',
])('this is a strategy: %s', async (source) => {
  expect((await play(source, { maxTurns: 1 })).moves).toEqual(['i,0,0']);
});
