// What a student is recognized by, in a class list, a hand-in or a gradebook.
import type { Member } from '#api/teams.ts';
import { accentsOf, lookKey } from './names.ts';

export const EMAIL = /^[^\s@]+@[^\s@]+$/;

/** Logins have no case, and a spreadsheet drops the zeros in front of a number. */
export const idKey = (id: string): string =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^0+(?=\d+$)/, '');

/** Another platform may well give 1002 or "martin" to someone else, but not a long number or a login with a figure. */
export const isUnmistakable = (id = ''): boolean => /\d{6}/.test(id) || (/\d/.test(id) && /\p{L}/u.test(id));

/** It is empty for a student who has no address. */
export const addressOf = ({ email }: Pick<Member, 'email'>): string =>
  EMAIL.test(email) ? email.toLowerCase() : '';

/** Platforms disagree on which of a student's names comes first. */
export const spellingOf = ({ name }: Pick<Member, 'name'>): string =>
  name
    .split(/[\s,]+/)
    .map((word) => lookKey(word) + accentsOf(word))
    .sort()
    .join(' ');
