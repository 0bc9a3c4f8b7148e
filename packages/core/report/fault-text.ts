// Reads a fault's `detail`, as this version of the judge and the released ones write it.
import type { SeatFault } from '../match/record.ts';

/** A line of the team's own code. */
export interface Place {
  readonly file: string;
  readonly line: number;
}

const SCRIPT_FRAME = /^\s+at /;
const SCRIPT_PLACE = /^\s+at (?:.*? \()?(.+):(\d+):\d+\)?$/;
const PYTHON_PLACE = /^[ |]+File "(.+)", line (\d+)/;
/** Enough to tell messages apart. It also bounds the work on a text that a strategy wrote. */
const LONGEST_LINE = 600;

/** Where a fault was made, and its message without all that varies from match to match. `moves` are the match's. */
export function readFault(
  { reason, detail }: Pick<SeatFault, 'reason' | 'detail'>,
  moves: readonly string[],
): { message: string; place: Place | null } {
  if (reason === 'timeout' || reason === 'memory')
    return { message: blank(detail.split(' (')[0]), place: null };
  const lines = detail.split('\n').map((line) => line.slice(0, LONGEST_LINE));
  if (reason === 'illegal-move') return { message: blank(refusalIn(lines[0])), place: null };

  // JavaScript gives the message and then the innermost call. Python ends with the innermost call and then the message.
  const lastCall = lines.some((line) => SCRIPT_FRAME.test(line) && SCRIPT_PLACE.test(line))
    ? -1
    : lines.findLastIndex((line) => PYTHON_PLACE.test(line));
  const found =
    lastCall < 0
      ? lines.map((line) => SCRIPT_PLACE.exec(line)).find(Boolean)
      : PYTHON_PLACE.exec(lines[lastCall]);
  const message = lines.slice(lastCall + 1).find((line) => /^\S/.test(line)) ?? '';
  const played = new Set(moves);
  return {
    message: blank(
      message
        .replace(/(?<=Illegal move ).*/, refusalIn)
        .replace(/[^\s:;.()[\]]+/g, (word) => (played.has(word) ? '#' : word)),
    ),
    place: found ? { file: found[1], line: Number(found[2]) } : null,
  };
}

/** Leaves out the move before a refusal, and what follows it: the moves that could have been played. */
function refusalIn(text: string): string {
  return text
    .replace(/^("(\\.|[^"\\])*"|\S+): /, '')
    .replace(/(\. |(?<=can play only) |, (?=such as)).*/, '');
}

/** Puts one mark for each quotation, each word with a digit in it, and each list of those. */
function blank(message: string): string {
  return message
    .replace(/(?<!\w)(['"`]).*?\1/g, '#')
    .replace(/\S+/g, (word) => (/[\d#]/.test(word) ? '#' : word))
    .replace(/#( (or |and )?#)+/g, '#');
}
