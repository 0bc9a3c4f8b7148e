// An upload's bytes, and what has been made of them.
import type { StoredUpload, StrategyFile } from '#core/game/loaded-game.ts';
import { isZipName } from '#core/languages.ts';
import { type Database, Prisma, type Submission } from './database.ts';

export async function readSubmission(db: Database, submissionId: number): Promise<StrategyFile> {
  const { fileName, source } = await db.submission.findUniqueOrThrow({ where: { id: submissionId } });
  return { fileName, bytes: source };
}

export function storedUpload(
  db: Database,
  { id, sha256, fileName }: Pick<Submission, 'id' | 'sha256' | 'fileName'>,
): StoredUpload {
  return {
    // The id keeps teams apart. The rest differs if a restore reuses that id.
    key: `${id} ${sha256} ${fileName}`,
    isNew: async () => (await db.submission.count({ where: { id, status: 'checking' } })) > 0,
    open: (unpack, options) => readOpened(db, id, unpack, options),
  };
}

/** Gives an upload of one file as it is. For a zip, it gives what `unpack` made of it the first time, or makes of it `anew`. */
export async function readOpened(
  db: Database,
  submissionId: number,
  unpack: (zip: StrategyFile) => Promise<Uint8Array>,
  { anew = false } = {},
): Promise<StrategyFile | { unpacked: Uint8Array }> {
  const stored = anew
    ? null
    : await db.reading.findUnique({ where: { submissionId }, select: { project: true } });
  if (stored?.project) return { unpacked: stored.project };
  const { fileName, source, sha256 } = await db.submission.findUniqueOrThrow({ where: { id: submissionId } });
  const file = { fileName, bytes: source };
  if (!isZipName(fileName)) return file;
  const unpacked = await unpack(file);
  await keep(db, { submissionId, sha256 }, 'project', unpacked);
  return { unpacked };
}

/** Gives what `make` gave for this upload the first time. */
export async function readFingerprint<Fingerprint>(
  db: Database,
  submissionId: number,
  make: () => Promise<Fingerprint>,
): Promise<Fingerprint> {
  const { sha256, reading } = await db.submission.findUniqueOrThrow({
    where: { id: submissionId },
    select: { sha256: true, reading: { select: { fingerprint: true } } },
  });
  if (reading?.fingerprint) return JSON.parse(reading.fingerprint);
  const fingerprint = await make();
  await keep(db, { submissionId, sha256 }, 'fingerprint', JSON.stringify(fingerprint));
  return fingerprint;
}

/** Nothing is kept if the upload has been deleted or renamed meanwhile, so an erased name cannot come back. */
async function keep(
  db: Database,
  { submissionId, sha256 }: { submissionId: number; sha256: string },
  name: 'project' | 'fingerprint',
  value: Uint8Array | string,
): Promise<void> {
  const column = Prisma.raw(name);
  await db.$executeRaw`
    INSERT INTO "Reading" ("submissionId", ${column})
    SELECT id, ${value} FROM "Submission" WHERE id = ${submissionId} AND sha256 = ${sha256} FOR SHARE
    ON CONFLICT ("submissionId") DO UPDATE SET ${column} = excluded.${column}`;
}
