// Splits each collected path into the platform's part, which names the author, and the student's own.
import { type Identity, identify } from './authors.ts';
import { blackboard } from './blackboard.ts';
import { brightspace } from './brightspace.ts';
import { canvas } from './canvas.ts';
import { classroom } from './classroom.ts';
import { restoreNames } from './copies.ts';
import type { Directory } from './directory.ts';
import type { CollectedFile } from './files.ts';
import { moodle } from './moodle.ts';
import type { Author, Folder, Platform, Signature } from './platform.ts';

/** Where two read a folder equally well, the first is believed. */
const PLATFORMS = [brightspace, moodle, blackboard, canvas, classroom];

/** The files that one author handed in at one time. */
export interface Attempt extends Identity {
  readonly author: Author;
  /** The folders and zips that the download is in. */
  readonly download: readonly string[];
  /** Two attempts can be put in order only if they have the same clock. */
  readonly time?: { readonly clock: string; readonly at: number };
  readonly isLate: boolean;
}

export interface Origin {
  /** It is missing for a path with no platform's part. */
  readonly attempt?: Attempt;
  /** The path as the student wrote it, with nothing of the platform's. */
  readonly path: string;
  /** The platform wrote the file itself. */
  readonly isPlatformFile?: boolean;
  /** The attempt has a later copy of this file. */
  readonly isReplaced?: boolean;
}

interface Signed {
  readonly platform: Platform;
  readonly signature: Signature;
  readonly places: readonly number[];
}

/** For each file. The outermost signature counts, since all that is inside it is the student's to name. */
export function originsOf(files: readonly CollectedFile[], directory: Directory): Origin[] {
  const paths = files.map(({ path }) => path.split('/'));
  const origins: Origin[] = files.map(({ path }) => ({ path }));

  function visit(names: readonly string[], places: readonly number[]): void {
    const depth = names.length;
    const below = (place: number): string[] => paths[place].slice(depth + 1);
    const groups = [...Map.groupBy(places, (place) => paths[place][depth])];
    const items = groups.map(([name, inside]) => ({
      name,
      content: below(inside[0]).length === 0 ? files[inside[0]].content : undefined,
      inside: inside.map((place) => below(place).join('/')),
    }));
    const readings = readFolder({ names, items }, directory);
    const signed: Signed[] = [];
    for (const [at, [name, inside]] of groups.entries()) {
      const reading = readings.find(({ signatures }) => signatures[at] !== undefined);
      const deeper = inside.filter((place) => below(place).length > 0);
      if (reading !== undefined)
        signed.push({
          platform: reading.platform,
          signature: reading.signatures[at] as Signature,
          places: inside,
        });
      else if (deeper.length > 0) visit([...names, name], deeper);
      else if (readings.some(({ platform }) => platform.index === name))
        for (const place of inside) origins[place] = { path: name, isPlatformFile: true };
    }

    const identities = identify(
      signed.map(({ signature }) => signature.author),
      names,
      directory,
    );
    for (const together of Map.groupBy(
      signed,
      ({ signature }) => `${signature.author.account}/${signature.attempt}`,
    ).values()) {
      const [
        {
          platform,
          signature: { author, isLate = false },
        },
      ] = together;
      const identity = identities.get(author.account) as Identity;
      const attempt = { ...identity, author, download: names, time: timeOf(together, identity), isLate };
      const own = together.flatMap(({ signature: { own, isPlatformFile }, places }) =>
        places.map((place) => ({
          place,
          isPlatformFile,
          content: files[place].content,
          path: [own, ...below(place)].filter(Boolean).join('/'),
        })),
      );
      const restored = platform.copyMark && restoreNames(own, platform.copyMark);
      for (const [at, { place, path, isPlatformFile }] of own.entries())
        origins[place] = { attempt, path, isPlatformFile, ...restored?.[at] };
    }
  }
  visit([], [...files.keys()]);
  return origins;
}

/**
 * The platforms that can read some of a folder's names, the likeliest first. The true one has signed them all.
 * Another's signature can only be in what a student called a file, or in the assignment's name, which is the same for all.
 */
function readFolder(
  folder: Folder,
  directory: Directory,
): { platform: Platform; signatures: (Signature | undefined)[] }[] {
  return PLATFORMS.map((platform) => {
    const signatures = platform.read(folder, directory);
    const found = signatures.filter((each) => each !== undefined);
    const authors = new Set(found.map(({ author }) => author.account)).size;
    const left = found.reduce((sum, { own }) => sum + own.length, 0);
    return { platform, signatures, count: found.length, authors, left };
  })
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || b.authors - a.authors || b.left - a.left);
}

/** The attempts of an author whose team is not known must not displace anybody else's. */
function timeOf(together: readonly Signed[], { team }: Identity): Attempt['time'] {
  const [
    {
      signature: { author, time, serial },
    },
  ] = together;
  if (time !== undefined)
    return { clock: team === undefined ? `time of ${author.account}` : 'time', at: time };
  if (serial === undefined) return undefined;
  return {
    clock: `files of ${author.account}`,
    at: Math.max(...together.map(({ signature }) => Number(signature.serial))),
  };
}
