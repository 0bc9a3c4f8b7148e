// Archives that are not zips. Joute opens none of them, but names them, so that their author knows what to do.
import { InputError } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';

/** Each kind's signature, in hexadecimal, with its offset. A name proves nothing, since people rename files. */
const SIGNATURES: readonly [kind: string, signature: string, at?: number][] = [
  ['RAR', '526172211a07'],
  ['7z', '377abcaf271c'],
  ['gzip', '1f8b08'],
  ['bzip2', '314159265359', 4],
  ['xz', 'fd377a585a00'],
  ['Zstandard', '28b52ffd'],
  ['LZ4', '04224d18'],
  ['lzip', '4c5a495001'],
  ['CAB', '4d53434600000000'],
  ['tar', '757374617200', 257],
  ['tar', '7573746172202000', 257],
];

/** For a file that has not been read. A bare `.gz` is more often a strategy's data. */
export const isOtherArchiveName = (path: string): boolean =>
  /\.(rar|7z|cab|tar(\.(gz|bz2|xz|zst|lz4?))?|t(gz|bz2?|xz|zst))$/i.test(path);

export function otherArchiveKind(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 512));
  // Text may have bzip2's signature, which is all letters.
  if (!start.some((byte) => byte < 9)) return undefined;
  return SIGNATURES.find(([, signature, at = 0]) => start.toString('hex', at).startsWith(signature))?.[0];
}

export function refuseOtherArchive({ fileName, bytes }: StrategyFile): void {
  const kind = otherArchiveKind(bytes);
  if (kind !== undefined)
    throw new InputError(
      `${fileName} is an archive in the ${kind} format, and Joute opens only zips. Extract its files, and make a zip of them. Renaming it is not enough.`,
    );
}
