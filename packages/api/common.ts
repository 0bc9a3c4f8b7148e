// What the routes of every subject share.
import { type ZodType, z } from 'zod';
import { refusal } from './messages/message.ts';
import type { Message } from './messages/words.ts';

/**
 * What a route does for the public while something is kept from it. The router enforces `refused`, with a 403.
 * A `trimmed` answer leaves that out, which is its handler's job. An `open` route has nothing to give away.
 */
export type Discretion = 'refused' | 'trimmed' | 'open';

/** Who may call a route. The handler may refuse some of them too. */
type Access =
  | { readonly who: 'organizer' }
  // Only a worker link opens these, and it opens no other.
  | { readonly who: 'machine' }
  | {
      readonly who: 'anyone' | 'team' | 'team or organizer';
      /** Before the contest opens, when its game is secret. */
      readonly hidden: Discretion;
      /** While its tournament is sealed or, for a contest's routes, while any is. */
      readonly sealed: Discretion;
    };

/** The usual kinds of route that anyone may call. */
export const FOR_ANYONE = {
  /** It always answers, but leaves out a game that is hidden. */
  listing: { who: 'anyone', hidden: 'trimmed', sealed: 'open' },
  /** It would give away the game, but no result. */
  afterOpening: { who: 'anyone', hidden: 'refused', sealed: 'open' },
  /** It leaves out the results that have not been revealed. */
  asRevealed: { who: 'anyone', hidden: 'refused', sealed: 'trimmed' },
  unlessSealed: { who: 'anyone', hidden: 'refused', sealed: 'refused' },
} as const;

/** One route. Its name, such as `GET /contests/:slug`, is its key in a table of routes. */
export type Route = Access & Exchange;

interface Exchange {
  readonly summary: string;
  readonly query?: ZodType;
  readonly body?: ZodType;
  /** Its JSON may be this large and hold any character, as a record's logs do. It is read once the caller is known. */
  readonly largeBodyBytes?: number;
  /** The body is multipart, with one `file` or many `files`. A route that has a `body` too takes either. */
  readonly upload?: 'file' | 'files';
  /** The schema of a JSON answer, or the media type of any other. */
  readonly answer: ZodType | string;
  /** The media type of its answer without `preview=1`, where only the preview is JSON. */
  readonly download?: string;
  /** The status of a success, if it is not 200. */
  readonly status?: number;
  /** The rate limit that it counts toward. */
  readonly limit?: 'uploads' | 'requests' | 'sign-ups';
  /** Its answer is made once and kept for everyone, so a caller who waits for it holds nothing. */
  readonly isPrepared?: true;
  /** It takes effect in the order of arrival, among the other routes that do. */
  readonly isInOrder?: true;
}

export type Routes = Record<`${'GET' | 'POST' | 'PATCH' | 'DELETE'} /${string}`, Route>;

export const DOWNLOAD = 'application/octet-stream';

export const id = z.int32().min(1);
export const count = z.int().min(0);
export { seatSchema as seat } from '#core/match/record-schema.ts';
export const time = z.iso.datetime();
export const language = z.enum(['en', 'fr']).default('en');
export const cursor = z
  .string()
  .regex(/^\d{0,9}$/, refusal('invalid-request.cursor'))
  .default('');

/** As in `?preview=1`. Anything unclear is refused, since a preview taken for the real thing would do harm. */
export const flag = z.stringbool({ truthy: ['1', 'true', ''], falsy: ['0', 'false'] }).default(false);

/** A query parameter that may be given several times. */
export function repeatable<Item extends ZodType>(item: Item): ZodType<z.output<Item>[]> {
  return z.preprocess((values) => [values].flat(), z.array(item));
}

const message = z.object({
  code: z.string(),
  params: z.record(z.string(), z.any()),
}) satisfies ZodType<Message>;

/** Stands beside an English text. It is `null` where the text is the judge's or a game's. */
export const said = message.nullable().describe('The same as a code with parameters, if the server wrote it');

export const errorBody = z.object({ error: message.extend({ message: z.string() }) });
export type ErrorBody = z.infer<typeof errorBody>;

export const chosenTime = z
  .string()
  .regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d{1,3})?)?(Z|[+-]\d\d:\d\d)?$/, refusal('invalid-request.time'))
  .nullable()
  .describe("With no offset, it is read in the contest's time zone. `null` clears it");

export const SLUG = /^[a-z0-9][a-z0-9-]{0,39}$/;
