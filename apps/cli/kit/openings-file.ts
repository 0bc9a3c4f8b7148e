// A file of openings has one on each line: a list of moves, or in chess a FEN or an EPD record.

import type { Game } from '#core/game/game.ts';
import { parseMoves } from '#core/match/moves.ts';
import { inputError } from '../language.ts';
import { readText } from './files.ts';

const LARGEST_FILE = 32 * 2 ** 20;
/** The four fields that FEN and EPD share, FEN's two counters, and then EPD's operations. */
const POSITION = /^((?:[^\s/]+\/){7}[^\s/]+\s+[wb]\s+\S+\s+[^\s;]+)(?:\s+(\d+)\s+(\d+))?(.*)$/;

export interface OpeningLine {
  /** It counts from 1. */
  readonly number: number;
  readonly text: string;
}

export async function readOpeningLines(path: string): Promise<OpeningLine[]> {
  const lines = (await readText(path, LARGEST_FILE))
    .split(/\r\n?|\n/)
    .map((text, index) => ({ number: index + 1, text: text.trim() }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
  if (lines.length === 0) throw inputError('{file} has no openings.', { file: path });
  return lines;
}

/** Gives the rules that the line changes, and the moves to play after that. */
export function parseOpening(
  { positionSetting }: Game,
  text: string,
): { rules: Record<string, string>; moves: string[] } {
  const [, fields, quiet, move, operations] = POSITION.exec(text) ?? [];
  if (fields === undefined || positionSetting === undefined) return { rules: {}, moves: parseMoves(text) };
  const operand = (name: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*${name}\\s+(\\d+)`).exec(operations)?.[1];
  const position = [...fields.split(/\s+/), quiet ?? operand('hmvc') ?? 0, move ?? operand('fmvn') ?? 1].join(
    ' ',
  );
  // Engines are given a position in the form `FEN moves e2e4 e7e5`.
  return {
    rules: { [positionSetting]: position },
    moves: parseMoves(/^\s+moves\s(.*)/.exec(operations)?.[1] ?? ''),
  };
}
