// The texts in which organizers, or Joute for them, may have written a student's name.
import { type Database, Prisma } from '#store/database.ts';
import type { Scrub } from './scrub.ts';

const PAGE = 500;

interface Row {
  readonly id: number;
  readonly text: string;
}

export function scrubAuditLog(db: Database, contestId: number, scrub: Scrub): Promise<void> {
  return rewrite(db, 'AuditEntry', 'subject', Prisma.sql`"contestId" = ${contestId}`, scrub);
}

/** Those for disqualifications and adjustments. One team's may name a student of another. */
export async function scrubReasons(db: Database, contestId: number, scrub: Scrub): Promise<void> {
  const inContest = Prisma.sql`"contestId" = ${contestId}`;
  await rewrite(db, 'Team', 'disqualified', inContest, scrub);
  const ofTeams = Prisma.sql`"teamId" IN (SELECT id FROM "Team" WHERE ${inContest})`;
  await rewrite(db, 'Adjustment', 'reason', ofTeams, scrub);
}

/** `names` is for the texts in which Joute lists teams, and `prose` for those that have sentences. */
export async function scrubTexts(
  db: Database,
  contestId: number,
  { prose, names }: Record<'prose' | 'names', Scrub>,
): Promise<void> {
  const inContest = Prisma.sql`"contestId" = ${contestId}`;
  const withAction = (action: string): Prisma.Sql => Prisma.sql`${inContest} AND action = ${action}`;
  // A file's name may spell a student's in any way, so it goes whole.
  await rewrite(db, 'AuditEntry', 'subject', withAction('collect'), () => '');
  await rewrite(db, 'AuditEntry', 'subject', withAction('read-source'), (text) =>
    text.replace(/: .* #/, ': #'),
  );
  await scrubAuditLog(db, contestId, names);
  await rewrite(db, 'Announcement', 'text', inContest, prose);
  await scrubReasons(db, contestId, prose);
  await rewrite(db, 'Task', 'problem', inContest, prose);
  const ofTournaments = Prisma.sql`"tournamentId" IN (SELECT id FROM "Tournament" WHERE ${inContest})`;
  await rewrite(db, 'Rejudge', 'subject', ofTournaments, names);
  await scrubMachines(db, contestId, names);
}

/** A student may have lent their own computer. Its name may spell theirs in any way, so only its tag is kept. */
async function scrubMachines(db: Database, contestId: number, scrub: Scrub): Promise<void> {
  for (const { id } of await db.series.findMany({ where: { contestId }, select: { id: true } }))
    await db.$executeRaw`
      UPDATE "Match" SET worker = regexp_replace(worker, '^.*#', '#')
      WHERE "seriesId" = ${id} AND "workerLinkId" IS NOT NULL AND worker LIKE '_%#%'`;
  await rewrite(db, 'WorkerLink', 'name', Prisma.sql`true`, scrub);
  await rewrite(
    db,
    'AuditEntry',
    'subject',
    Prisma.sql`action IN ('make-worker-link', 'end-worker-link')`,
    scrub,
  );
}

async function rewrite(
  db: Database,
  model: Prisma.ModelName,
  field: string,
  which: Prisma.Sql,
  change: Scrub,
): Promise<void> {
  const [table, column] = [model, field].map((name) => Prisma.raw(`"${name}"`));
  for (let after = 0; ; ) {
    const rows = await db.$queryRaw<Row[]>`
      SELECT id, ${column} AS text FROM ${table} WHERE ${which} AND ${column} IS NOT NULL AND id > ${after} ORDER BY id LIMIT ${PAGE}`;
    if (rows.length === 0) return;
    after = rows[rows.length - 1].id;
    const changed = rows
      .map((row) => ({ ...row, next: change(row.text) }))
      .filter(({ text, next }) => next !== text);
    if (changed.length > 0)
      await db.$executeRaw`
        UPDATE ${table} old SET ${column} = new.text
        FROM unnest(${changed.map(({ id }) => id)}::int[], ${changed.map(({ next }) => next)}::text[]) AS new(id, text)
        WHERE old.id = new.id`;
  }
}
