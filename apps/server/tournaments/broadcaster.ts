import { setTimeout } from 'node:timers/promises';
import { createSession, type Session } from 'better-sse';
import type { Request, Response } from 'express';
import { LIMITS } from '#core/limits.ts';
import { HttpError } from '../http/errors.ts';
import type { Scoreboards } from './scoreboard.ts';

const POLL_MS = 300;
/** A viewer this far behind has stopped reading. A live one reconnects by itself. */
const LONGEST_BACKLOG = 2 ** 20;

interface Viewer {
  readonly session: Session;
  readonly response: Response;
  lastSent: string;
}

/** Keeps leaderboards live. A tournament is read once for all its viewers, and only while it has any. */
export class Broadcaster {
  readonly #scoreboards: Scoreboards;
  readonly #onError: (error: unknown) => void;
  readonly #audiences = new Map<number, Set<Viewer>>();
  readonly #streams = new Set<Response>();

  constructor(scoreboards: Scoreboards, onError: (error: unknown) => void) {
    this.#scoreboards = scoreboards;
    this.#onError = onError;
  }

  async join(tournamentId: number, request: Request, response: Response): Promise<undefined> {
    if (response.closed) return;
    if (this.#streams.size >= LIMITS.eventStreams) {
      throw new HttpError(
        429,
        'too-many-streams',
        `The server keeps at most ${LIMITS.eventStreams} event streams open.`,
      );
    }
    this.#streams.add(response);
    response.once('close', () => this.#streams.delete(response));

    const { view } = await this.#scoreboards.read(tournamentId);
    if (response.closed) return;
    // Bodies are made into JSON once for all viewers.
    const session = await createSession(request, response, { retry: 1000, serializer: String });
    const viewer = { session, response, lastSent: '' };
    send(viewer, JSON.stringify(view));

    const audience = this.#audiences.get(tournamentId);
    if (audience === undefined) void this.#follow(tournamentId, new Set([viewer]));
    else audience.add(viewer);
  }

  close(): void {
    for (const response of this.#streams) response.destroy();
  }

  async #follow(tournamentId: number, audience: Set<Viewer>): Promise<void> {
    this.#audiences.set(tournamentId, audience);
    while (audience.size > 0) {
      await setTimeout(POLL_MS);
      try {
        const body = JSON.stringify((await this.#scoreboards.read(tournamentId)).view);
        for (const viewer of audience) send(viewer, body);
      } catch (error) {
        this.#onError(error);
      }
      for (const viewer of audience) if (!this.#streams.has(viewer.response)) audience.delete(viewer);
    }
    this.#audiences.delete(tournamentId);
  }
}

function send(viewer: Viewer, body: string): void {
  if (viewer.lastSent === body || !viewer.session.isConnected) return;
  viewer.lastSent = body;
  if (viewer.response.writableLength > LONGEST_BACKLOG) viewer.response.destroy();
  else viewer.session.push(body);
}
