import type { ErrorRequestHandler } from 'express';
import { ZodError } from 'zod';
import type { ErrorBody } from '#api/common.ts';
import { explainInvalid, inEnglish, type MessageKey, message, type ParamsOf } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { Storage } from '#core/service.ts';
import { isOutage } from '#store/outage.ts';
import type { Logger } from '#store/service/logger.ts';

/** How long a client is asked to wait while the database is away. */
const OUTAGE_RETRY_SECONDS = 5;

export class HttpError extends Error {
  readonly status: number;
  readonly said: Message;

  constructor(status: number, said: Message) {
    super(inEnglish(said));
    this.status = status;
    this.said = said;
  }
}

export function httpError<Key extends MessageKey>(
  status: number,
  key: Key,
  ...params: ParamsOf<Key>
): HttpError {
  return new HttpError(status, message(key, ...params));
}

type Missing = Exclude<Extract<MessageKey, `not-found.${string}`>, 'not-found.task'>;

export function found<Value>(value: Value | null | undefined, key: Missing): Value {
  if (value === null || value === undefined) throw httpError(404, key);
  return value;
}

export function answerError(logger: Logger, storage: () => Storage): ErrorRequestHandler {
  return (error, request, response, _next) => {
    // On a full disk the database itself refuses every write, whichever route asks for it.
    const known = classify(error) ?? (storage() === 'full' ? httpError(507, 'disk-full') : null);
    if (known === null)
      logger.error({ err: error, method: request.method, path: request.path }, 'request failed');
    if (response.headersSent) return void response.end();
    const { status, said, message: text } = known ?? httpError(isOutage(error) ? 503 : 500, 'server-error');
    if (known === null && status === 503) response.set('Retry-After', String(OUTAGE_RETRY_SECONDS));
    response
      .status(status)
      .json({ error: { code: said.code, message: text, params: said.params } } satisfies ErrorBody);
  };
}

function classify(error: unknown): HttpError | null {
  if (error instanceof HttpError) return error;
  // The engine refuses a game's settings and moves in words that may be the game's own.
  if (error instanceof InputError) return httpError(400, 'invalid-request.rules', { text: error.message });
  if (error instanceof ZodError) return new HttpError(400, explainInvalid(error));

  // Express's own refusals. Their messages may quote the body, and so a token.
  const {
    status,
    type,
    limit = LIMITS.jsonBytes,
  } = error as { status?: number; type?: string; limit?: number };
  if (status === 404) return httpError(404, 'not-found.file');
  if (status === 413) return httpError(413, 'too-large.json', { size: limit / 1024 });
  if (status === undefined || status < 400 || status >= 500) return null;
  return httpError(
    status,
    type === 'entity.parse.failed' ? 'invalid-request.bad-json' : 'invalid-request.unreadable',
  );
}
