// Which of a team's attempts counts, and where a strategy's helper files may be.
import { isOtherArchiveName } from '#sandbox/project/other-archives.ts';
import { isSource } from '#sandbox/project/reading.ts';
import type { Attempt, Origin } from './origins.ts';
import { type Guess, STANDING } from './owners.ts';

const isArchive = (path: string): boolean => /\.(zip|gz|bz2|xz)$/i.test(path) || isOtherArchiveName(path);

export interface Candidate extends Guess {
  readonly origin: Origin;
}

/** A file that only mentions the entry function may well be a helper. */
export const attemptsWithStrategy = (files: readonly Candidate[]): Set<Attempt | undefined> =>
  new Set(
    files
      .filter(({ isStrategy, standing }) => isStrategy && standing !== STANDING.mentions)
      .map(({ origin }) => origin.attempt),
  );

/**
 * Gives a test of whether a file's team has made a later attempt. A report or a helper file alone is none.
 * One that cannot be used still is, so that an older strategy is never taken in its place unless the organizer says so.
 */
export function supersededAmong(files: readonly Candidate[]): (file: Candidate) => boolean {
  const withStrategy = attemptsWithStrategy(files);
  // The clock of an author who has no known team is their own, so it orders their attempts whatever the files are called.
  const keyOf = ({ origin: { attempt } }: Candidate): string =>
    `${attempt?.team?.id} ${attempt?.time?.clock}`;
  const latest = new Map<string, number>();
  for (const file of files) {
    const {
      origin: { attempt, path },
      fate,
      standing,
      isStrategy,
      hasCode,
    } = file;
    if (
      attempt?.time === undefined ||
      fate === 'part' ||
      fate === 'left-out' ||
      standing === STANDING.published
    )
      continue;
    if (standing === STANDING.given) continue;
    if (isStrategy || (!withStrategy.has(attempt) && (hasCode || isSource(path) || isArchive(path))))
      latest.set(keyOf(file), Math.max(attempt.time.at, latest.get(keyOf(file)) ?? -Infinity));
  }
  // A file with no team is not taken anyway, and keeps its own reason.
  return (file) =>
    (file.team ?? file.origin.attempt?.team) !== undefined &&
    Number(file.origin.attempt?.time?.at) < Number(latest.get(keyOf(file)));
}

/**
 * The attempts in which a strategy's imports are looked for, in order. Students often send again only the file that
 * they changed, so these are all its author's, from the newest, up to the next that has a strategy of its own.
 */
export function sourcesOf(
  attempt: Attempt,
  all: Iterable<Attempt>,
  withStrategy: ReadonlySet<Attempt | undefined>,
): Attempt[] {
  const { author, download, time } = attempt;
  if (time === undefined) return [attempt];
  const at = (each: Attempt): number => Number(each.time?.at);
  const others = [...all].filter(
    (each) =>
      each.download === download && each.author.account === author.account && each.time?.clock === time.clock,
  );
  const next = Math.min(...others.filter((each) => at(each) > time.at && withStrategy.has(each)).map(at));
  return others
    .filter((each) => each === attempt || (at(each) !== time.at && at(each) < next))
    .sort((a, b) => at(b) - at(a));
}

/** Of one team's strategies, those that no other beats. A file's name counts only within one attempt. */
export function leadersAmong<File extends Candidate>(files: readonly File[]): File[] {
  const beats = (other: File, file: File): boolean =>
    Number(other.standing) > Number(file.standing) &&
    (other.origin.attempt === file.origin.attempt ||
      other.standing === STANDING.given ||
      file.standing === STANDING.published);
  return files.filter((file) => !files.some((other) => beats(other, file)));
}
