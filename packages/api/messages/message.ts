import type { ZodError } from 'zod';
import { withoutWorkerName } from '#core/match/faults.ts';
import type { Language } from '#core/text/phrasebook.ts';
import { ENGLISH } from './english.ts';
import french from './fr.json' with { type: 'json' };
import { inWords, type Message } from './words.ts';

export type MessageKey = keyof typeof ENGLISH;

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}` ? Name | NamesIn<Rest> : never;

/** The parameters that a message's English names. Leaving one out fails the type check. */
export type ParamsOf<Key extends MessageKey> = [NamesIn<(typeof ENGLISH)[Key]>] extends [never]
  ? [Message['params']?]
  : [Message['params'] & Record<NamesIn<(typeof ENGLISH)[Key]>, NonNullable<Message['params'][string]>>];

export function message<Key extends MessageKey>(key: Key, ...[params]: ParamsOf<Key>): Message {
  return fromKey(key, params);
}

export function inEnglish(said: Message): string {
  return inWords(said, ENGLISH);
}

/** For what the server itself must write in a language, such as a sheet's headings. */
export function writeIn(language: Language, said: Message): string {
  return inWords(said, language === 'fr' ? french : ENGLISH);
}

/** Names the message of a schema's refusal, in place of the library's own text. */
export const refusal = (key: MessageKey): string => key;

export function explainInvalid({ issues: [issue] }: ZodError): Message {
  const { path, message: text, code: problem } = issue;
  const limit =
    'maximum' in issue ? Number(issue.maximum) : 'minimum' in issue ? Number(issue.minimum) : undefined;
  if (Object.hasOwn(ENGLISH, text)) return fromKey(text, { limit });
  if (path.length === 0) return message('invalid-request.body', { text });
  return message('invalid-request.field', { field: path.join('.'), text, problem, limit });
}

/** A column holds a message's key, or text that was stored as it is, such as the judge's. */
export function readStored(stored: string): { text: string; said: Message | null } {
  const said = Object.hasOwn(ENGLISH, stored) ? fromKey(stored) : null;
  return { text: said === null ? withoutWorkerName(stored) : inEnglish(said), said };
}

function fromKey(key: string, params: Message['params'] = {}): Message {
  const [code, name] = key.split('.');
  return { code, params: name === undefined ? params : { case: name, ...params } };
}
