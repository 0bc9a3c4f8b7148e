// `exampleann_11_501_bot.ts`: a student's or a group's name squashed, `LATE` if it is, the user's id and the file's.
import { isZipName } from '#core/languages.ts';
import type { Directory } from './directory.ts';
import { readFileName } from './file-names.ts';
import { type Folder, holdsDownload, type Item, type Platform, type Signature } from './platform.ts';

const NAME = /^([^ .]*?)(?:[_-]?(?<![^_-])(late))?_(\d+)_(\d+)_(.+)$/i;
/** With anonymous grading, there is no name, and a code takes the id's place. */
const ANONYMOUS = /^()(?:(late)_)?(anon_[a-z\d]+)_(\d+)_(.+)$/i;
const DATE = /^[^_]*_(20\d\d_[01]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_20\d\d)(?!\d)/;
/** What follows a login of digits, in Blackboard's `Lab_1_4711_attempt_2026-03-01-10-00-00_bot.ts`. */
const BLACKBOARDS = /^\p{L}+_\d{4}(-\d\d){5}/u;

function sign({ name, content }: Item): Signature | undefined {
  const found = ANONYMOUS.exec(name) ?? NAME.exec(name);
  if (found === null || DATE.test(name) || (content === undefined && !isZipName(name))) return undefined;
  const [, author, late, id, fileId, own] = found;
  if (BLACKBOARDS.test(own)) return undefined;
  const isLate = late !== undefined;
  return { author: { account: id, name: author, id }, own, attempt: late, serial: Number(fileId), isLate };
}

/** Anyone may put two numbers in a name, as in `Otters/bot_1_2_final.ts` or `cs_101_2_all.zip`. */
function isOrdinary(item: Item, { author }: Signature, { names }: Folder, directory: Directory): boolean {
  if (readFileName(author.name).number !== undefined || holdsDownload(item)) return true;
  if (names.length > 0) return names.slice(1).some((name) => directory.find(name).length > 0);
  const numbersIn = (path: string): number[] => {
    const { number } = readFileName(path);
    if (number !== undefined) return [number];
    return path
      .split('/')
      .slice(0, -1)
      .flatMap((name) => directory.teamsCalled(name))
      .map((team) => team.number);
  };
  return new Set(item.inside.flatMap(numbersIn)).size > 1;
}

export const canvas: Platform = {
  read(folder, directory) {
    const signatures = folder.items.map(sign);
    const isKnown = ({ author: { name } }: Signature): boolean =>
      readFileName(name).number === undefined &&
      directory.studentsCalled(name).length + directory.teamsCalled(name).length > 0;
    if (signatures.some((each) => each && isKnown(each))) return signatures;
    return signatures.map((each, at) =>
      each && isOrdinary(folder.items[at], each, folder, directory) ? undefined : each,
    );
  },
  // From the eighth copy on, it adds a UUID.
  copyMark: /-(?:([1-9]\d?)|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?=(?:\.[a-z\d]+)+$)/i,
};
