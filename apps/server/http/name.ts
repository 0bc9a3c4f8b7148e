import { z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { printable } from '#core/text/text.ts';

/** What is left of a name when case, accents and invisible characters are set aside. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
}

/** A team's or a contest's name. */
export const nameSchema = z
  .string('A name is needed.')
  .overwrite((name) => name.normalize().replace(/\s+/g, ' ').trim())
  .max(LIMITS.nameLength, `A name is at most ${LIMITS.nameLength} characters long.`)
  .refine((name) => nameKey(name) !== '', 'A name cannot be empty.')
  .refine((name) => printable(name) === name, 'A name cannot hold control characters.');
