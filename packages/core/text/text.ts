/** Matches control characters other than tab and newline, and the marks that change the text's direction. */
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu;

/** A user's text made safe for a terminal, and for PostgreSQL, which refuses NUL. */
export function printable(text: string): string {
  return text
    .toWellFormed()
    .replace(UNPRINTABLE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** `IATeam07` for team 7. */
export function entryName(teamNumber: number): string {
  return `IATeam${String(teamNumber).padStart(2, '0')}`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** A name as Python spells it: `isNorthWall` gives `is_north_wall`, and `toFEN` gives `to_fen`. */
export function snakeCase(name: string): string {
  return name.replace(/[a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z])/g, '$&_').toLowerCase();
}

/** A sentence in which each name from the API is spelled as in Python. */
export function withSnakeCase(text: string): string {
  return text.replace(/\b[a-z]+[A-Z]\w*/g, snakeCase);
}

/** Windows and macOS ignore case, so a project may well spell an import differently from its file. */
export const looseName = (path: string): string => path.normalize().toLowerCase();
