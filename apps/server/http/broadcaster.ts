import { setTimeout } from 'node:timers/promises';
import { createSession, type Session } from 'better-sse';
import type { Request, Response } from 'express';
import { create } from 'jsondiffpatch';
import pLimit from 'p-limit';
import { LIMITS } from '#core/limits.ts';
import { remember } from '#core/remember.ts';
import { HttpError, httpError } from './errors.ts';
import { Holdings } from './holdings.ts';

const POLL_MS = 300;
/** However many feeds are watched, they leave most of the database's connections to the requests. */
const READINGS_AT_ONCE = 2;
/** A viewer this far behind has stopped reading. A live one reconnects by itself. */
const LONGEST_BACKLOG = 2 ** 20;
/** A large event, such as the cross-table of 200 teams, is sent less often. */
const CHARACTERS_PER_MS = 50;

/** A source of live events, which many pages may watch. */
export interface Feed {
  /** Viewers of the same key share one reading. */
  readonly key: string;
  /** Its viewers can apply a delta, which comes as the event `NAME-change`. */
  readonly sendsChanges?: boolean;
  /** The body of each event, by name. A refusal ends the streams, whose pages then ask again and are told why. */
  read(): Promise<Record<string, unknown>>;
}

/** A row that moves in a list is known by its id, or else by its team. */
const differ = create({
  objectHash: (row, index) => {
    // A list may hold `null` beside its rows, as a bracket does for a side that is not known yet.
    const { id, team } = (row ?? {}) as { id?: unknown; team?: unknown };
    return JSON.stringify([id ?? team ?? index]);
  },
  omitRemovedValues: true,
});

interface Viewer {
  readonly session: Session;
  readonly response: Response;
}

/** The viewers of one feed. They have all been sent the same events. */
class Audience {
  readonly viewers = new Set<Viewer>();
  readonly events = new Map<string, { body: string; quietUntil: number }>();

  publish(reading: Record<string, unknown>, { sendsChanges }: Feed): void {
    const now = performance.now();
    for (const [name, value] of Object.entries(reading)) {
      const last = this.events.get(name);
      if (last !== undefined && now < last.quietUntil) continue;
      const body = JSON.stringify(value);
      if (last?.body === body) continue;
      const delta =
        sendsChanges && last && JSON.stringify(differ.diff(JSON.parse(last.body), JSON.parse(body)));
      const [event, data] = delta && delta.length < body.length ? [`${name}-change`, delta] : [name, body];
      this.events.set(name, { body, quietUntil: now + data.length / CHARACTERS_PER_MS });
      for (const viewer of this.viewers) send(viewer, event, data);
    }
  }
}

/** Keeps pages live. A feed is read once for all its viewers, and only while it has any. */
export class Broadcaster {
  readonly #onError: (error: unknown) => void;
  readonly #audiences = new Map<string, Promise<Audience>>();
  readonly #streams = new Holdings();
  readonly #inTurn = pLimit(READINGS_AT_ONCE);

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  get streams(): number {
    return this.#streams.total;
  }

  get feeds(): number {
    return this.#audiences.size;
  }

  async join(
    feed: Feed,
    { holder, request, response }: { holder: string; request: Request; response: Response },
  ): Promise<undefined> {
    if (response.closed) return;
    if (this.#streams.total >= LIMITS.eventStreams) this.#makeRoomFor(holder);
    this.#streams.hold(holder, response);

    // The feed is read before the stream opens, so that a failure can still be answered with an error status.
    await this.#audienceOf(feed);
    if (response.closed) return;
    const session = await createSession(request, response, { retry: 1000, serializer: String });
    const audience = await this.#audienceOf(feed);
    const viewer = { session, response };
    audience.viewers.add(viewer);
    for (const [name, { body }] of audience.events) send(viewer, name, body);
  }

  close(): void {
    for (const response of this.#streams.responses) response.destroy();
  }

  /** Taking one from a holder that has hardly more would only make the two take turns at reconnecting. */
  #makeRoomFor(holder: string): void {
    if (this.#streams.of(this.#streams.largest()) <= this.#streams.of(holder) + 1)
      throw httpError(429, 'too-many-streams', { limit: LIMITS.eventStreams });
    this.#streams.takeBack();
  }

  #audienceOf(feed: Feed): Promise<Audience> {
    return remember(this.#audiences, feed.key, async () => {
      const audience = new Audience();
      audience.publish(await feed.read(), feed);
      void this.#follow(feed, audience);
      return audience;
    });
  }

  async #follow(feed: Feed, audience: Audience): Promise<void> {
    do {
      await setTimeout(POLL_MS);
      try {
        audience.publish(await this.#inTurn(() => feed.read()), feed);
      } catch (error) {
        // After any other failure, the pages keep what they have until a reading succeeds.
        if (error instanceof HttpError) break;
        this.#onError(error);
      }
      for (const viewer of audience.viewers)
        if (!this.#streams.has(viewer.response)) audience.viewers.delete(viewer);
    } while (audience.viewers.size > 0);
    this.#audiences.delete(feed.key);
    for (const { response } of audience.viewers) response.destroy();
  }
}

function send({ session, response }: Viewer, name: string, body: string): void {
  if (!session.isConnected) return;
  if (response.writableLength > LONGEST_BACKLOG) response.destroy();
  else session.push(body, name);
}
