// `Final_aex1_attempt_2026-03-01-10-00-00_bot.ts`: the assignment, a login or a group's name, and the time.
// Each attempt also has a receipt, whose name ends in `.txt` just after the time.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { Directory } from './directory.ts';
import type { Item, Platform } from './platform.ts';

/** The word "attempt" is in the teacher's language. */
const MARK = /_\p{L}+_(\d{4})-(\d\d)-(\d\d)-(\d\d)-(\d\d)-(\d\d)(?:_|(?=\.txt$))/u;
/** A receipt's first line, such as `Name: Ann Example (aex1)`. */
const STUDENT = /^[^:]{1,40}: *(.{1,200}) \(([^()]{1,200})\)$/;
/** A receipt ends with two indented lines for each file: the name that the student gave it, and the one that it has now. */
const FILE = /^\t[^:\n]{1,40}: (.+)\r?\n\t[^:\n]{1,40}: (.+)/gm;

interface Parts {
  /** The assignment and the author. Either may have underscores of its own. */
  readonly head: string;
  readonly time: number;
  readonly own: string;
  readonly isPlatformFile: boolean;
}

function split({ name }: Item): Parts | undefined {
  const mark = MARK.exec(name);
  const head = name.slice(0, mark?.index);
  if (mark === null || !head.includes('_')) return undefined;
  const [year, month, ...rest] = mark.slice(1).map(Number);
  const own = name.slice(mark.index + mark[0].length);
  return { head, time: Date.UTC(year, month - 1, ...rest), own, isPlatformFile: !mark[0].endsWith('_') };
}

/** The length of the words that all the heads begin with. The assignment's name is no longer than that. */
function sharedLength([first = '', ...others]: readonly string[]): number {
  let length = first.lastIndexOf('_') + 1;
  while (length > 0 && !others.every((head) => head.startsWith(first.slice(0, length))))
    length = first.slice(0, length - 1).lastIndexOf('_') + 1;
  return length;
}

/** The longest ending that is somebody's, so that `de_aex1` is not taken for `aex1`. */
function loginIn(head: string, shared: number, directory: Directory): string {
  const endings = [...head.matchAll(/_/g)]
    .filter(({ index }) => shared === 0 || index < shared)
    .map(({ index }) => head.slice(index + 1));
  const isKnown = (ending: string): boolean =>
    [directory.holdersOf(ending), directory.studentsCalled(ending), directory.teamsCalled(ending)].flat()
      .length > 0;
  return endings.find(isKnown) ?? String(endings.at(-1));
}

export const blackboard: Platform = {
  read({ items }, directory) {
    const parts = items.map(split);
    const shared = sharedLength(parts.flatMap((each) => each?.head ?? []));
    const students = new Map<string, { name: string; id: string }>();
    const originals = new Map<string, string>();
    for (const [at, { content }] of items.entries()) {
      const receipt = parts[at];
      if (!receipt?.isPlatformFile || !(content instanceof Uint8Array)) continue;
      const text = legacyHookDecode(content);
      const [, name, id] = STUDENT.exec(text.split('\n', 1)[0].trim()) ?? [];
      if (id !== undefined && receipt.head.endsWith(`_${id}`)) students.set(receipt.head, { name, id });
      // A student's comments are in the receipt too, so it may rename only the files of its own attempt.
      const attempt = items[at].name.replace(/\.txt$/, '_');
      for (const [, original, present] of text.matchAll(FILE))
        if (present.startsWith(attempt) && !/[/\\]/.test(original)) originals.set(present, original);
    }
    return parts.map((each, at) => {
      if (each === undefined) return undefined;
      const { head, time, own, isPlatformFile } = each;
      const login = loginIn(head, shared, directory);
      const author = { account: head, ...(students.get(head) ?? { name: login, id: login }) };
      return {
        author,
        own: originals.get(items[at].name) ?? own,
        attempt: String(time),
        time,
        isPlatformFile,
      };
    });
  },
};
