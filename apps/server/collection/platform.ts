// A platform signs each hand-in: it writes the author into the name of a file or a folder of its download.
import type { Directory } from './directory.ts';
import type { CollectedFile } from './files.ts';

export interface Author {
  /** Tells the authors of one download apart. */
  readonly account: string;
  /** A student's or a group's. Where the platform writes only a login, this is it too. */
  readonly name: string;
  /** A number or a login that a class list may have. */
  readonly id?: string;
  /** What the platform would put between a group's name and a student's. */
  readonly separator?: string;
  /** The names only look like a platform's, so an author whom nobody knows may be no author at all. */
  readonly isGuessed?: boolean;
}

export interface Signature {
  readonly author: Author;
  /** What is left of the name, which the student chose. A platform's own folder leaves nothing. */
  readonly own: string;
  /** Tells one author's attempts apart. */
  readonly attempt?: string;
  /** When it was handed in, on the platform's clock. */
  readonly time?: number;
  /** It grows with each file that the author uploads, but says nothing of other authors. */
  readonly serial?: number;
  readonly isLate?: boolean;
  /** The platform wrote this file itself. */
  readonly isPlatformFile?: boolean;
}

/** A file, a folder or a zip. */
export interface Item {
  readonly name: string;
  /** It is missing for a folder, and for a zip that was opened. */
  readonly content?: CollectedFile['content'];
  /** The paths of the files in it. */
  readonly inside: readonly string[];
}

export interface Folder {
  /** The folders and zips down to this one. There are none for the files that were uploaded. */
  readonly names: readonly string[];
  readonly items: readonly Item[];
}

export interface Platform {
  /** For each of the folder's items, its signature if it has this platform's. */
  read(folder: Folder, directory: Directory): (Signature | undefined)[];
  /** A file of its own that it puts beside the hand-ins. */
  readonly index?: string;
  /** Finds what it adds to the name of a file that is handed in again. The first group is the copy's number. */
  readonly copyMark?: RegExp;
}

const ANY_SIGNATURE = /_assignsubmission_|_\d{4}(-\d\d){5}[_.]|(^|\/)\d+-\d+ - |[a-z]_\d+_\d+_/;

/** Whether it seems to be a whole download. Its own name then names no author, whatever it looks like. */
export const holdsDownload = ({ inside }: Item): boolean => inside.some((path) => ANY_SIGNATURE.test(path));
