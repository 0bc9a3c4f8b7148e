// tsconfig.json and package.json, as a team may have written them.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import stripJsonComments from 'strip-json-comments';

/** Gives a file of the project, or `null` if it has none at that path. */
export type Peek = (path: string) => Promise<Uint8Array | null>;

export type Fields = Readonly<Record<string, unknown>>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function textsOf(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}

/** Gives `null` for what is not JSON. As TypeScript does, it allows comments, a last comma and an empty file. */
export function parseSettings(bytes: Uint8Array): Fields | null {
  try {
    const json = stripJsonComments(legacyHookDecode(bytes), { trailingCommas: true });
    return fieldsOf(JSON.parse(json.trim() || '{}'));
  } catch {
    return null;
  }
}

export const unreadable = (path: string): string =>
  `${path} is not valid JSON, so its settings do not count.`;
