import { z } from 'zod';
import { LIMITS } from '#core/limits.ts';
import { printable } from '#core/text/text.ts';
import { refusal } from './messages/message.ts';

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
  .string(refusal('invalid-request.no-name'))
  .overwrite((name) => name.normalize().replace(/\s+/g, ' ').trim())
  .max(LIMITS.nameLength, refusal('invalid-request.long-name'))
  .refine((name) => nameKey(name) !== '', refusal('invalid-request.empty-name'))
  .refine((name) => printable(name) === name, refusal('invalid-request.control-name'));
