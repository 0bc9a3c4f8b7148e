import type { ErrorRequestHandler } from 'express';
import { ZodError } from 'zod';
import type { ErrorBody, InvalidField } from '#core/api.ts';
import { InputError } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { Storage } from '#core/service.ts';
import type { Logger } from '#store/service/logger.ts';

export class HttpError extends Error {
  readonly status: number;
  readonly code: string;
  readonly params?: InvalidField;

  constructor(status: number, code: string, message: string, params?: InvalidField) {
    super(message);
    this.status = status;
    this.code = code;
    this.params = params;
  }
}

export function notFound(what: string): HttpError {
  return new HttpError(404, 'not-found', `There is no such ${what}.`);
}

export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw notFound(what);
  return value;
}

function diskFull(): HttpError {
  return new HttpError(
    507,
    'disk-full',
    "The server's disk is full, so nothing can be saved. Tell an organizer, then try again.",
  );
}

export function answerError(logger: Logger, storage: () => Storage): ErrorRequestHandler {
  return (error, request, response, _next) => {
    // On a full disk the database itself refuses every write, whichever route asks for it.
    const known = classify(error) ?? (storage() === 'full' ? diskFull() : null);
    if (known === null)
      logger.error({ err: error, method: request.method, path: request.path }, 'request failed');
    if (response.headersSent) return void response.end();
    const { status, code, message, params } =
      known ??
      new HttpError(500, 'server-error', 'The server could not do this just now. Try again in a moment.');
    response.status(status).json({ error: { code, message, params } } satisfies ErrorBody);
  };
}

function classify(error: unknown): HttpError | null {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, 'invalid-request', error.message);
  if (error instanceof ZodError) {
    const [issue] = error.issues;
    const { path, message } = issue;
    // Our own messages are whole sentences. The library's need to say which field they are about.
    if (path.length === 0 || message.endsWith('.')) return new HttpError(400, 'invalid-request', message);
    const limit =
      'maximum' in issue ? Number(issue.maximum) : 'minimum' in issue ? Number(issue.minimum) : undefined;
    const field = path.join('.');
    return new HttpError(400, 'invalid-request', `${field}: ${message}`, {
      field,
      problem: issue.code,
      limit,
    });
  }

  // Express's own refusals. Their messages may quote the body, and so a token.
  const { status, type } = error as { status?: number; type?: string };
  if (status === 404) return notFound('file');
  if (status === 413)
    return new HttpError(413, 'too-large', `A JSON body is at most ${LIMITS.jsonBytes / 1024} KB.`);
  if (status === undefined || status < 400 || status >= 500) return null;
  const message =
    type === 'entity.parse.failed' ? 'The body is not valid JSON.' : 'The request cannot be read.';
  return new HttpError(status, 'invalid-request', message);
}
