/** A batch ends once its records have this many bytes, so that long logs never hold up the site. */
const BATCH_BYTES = 500_000;

/** Gives the ids of these matches, at `most` that many at a time, for reading their records. */
export function* inBatches(
  matches: readonly { id: number; bytes: number }[],
  most: number,
): Generator<number[]> {
  let [ids, size]: [number[], number] = [[], 0];
  for (const { id, bytes } of matches) {
    ids.push(id);
    size += bytes;
    if (ids.length < most && size < BATCH_BYTES) continue;
    yield ids;
    [ids, size] = [[], 0];
  }
  if (ids.length > 0) yield ids;
}
