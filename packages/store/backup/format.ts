// A backup is gzipped JSON lines: a header, each table followed by its rows, the sequences, and an end.
import { z } from 'zod';

export const BACKUP_FORMAT = 1;

/** Every format begins with these fields, so an old Joute can tell a newer backup from an unrelated file. */
export const signatureSchema = z.object({ joute: z.literal('backup'), format: z.int().min(1) });

export const headerSchema = signatureSchema.extend({
  version: z.string(),
  madeAt: z.iso.datetime(),
  migrations: z.array(z.string()).min(1),
  /** The database's time zone, such as `Europe/Paris`. Old backups do not have it. */
  timeZone: z.string().optional(),
});

/** Values are PostgreSQL's own text, which it reads back exactly. */
const rowSchema = z.array(z.string().nullable());

export const lineSchema = z.union([
  rowSchema,
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ sequence: z.string(), value: z.string(), isCalled: z.boolean() }),
  z.object({ end: z.literal(true), rows: z.int() }),
]);

export type Header = z.infer<typeof headerSchema>;
export type Row = z.infer<typeof rowSchema>;
export type Line = z.infer<typeof lineSchema>;

/** How many rows each table has. */
export type Counts = Record<string, number>;
