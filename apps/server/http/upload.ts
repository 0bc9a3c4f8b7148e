import type { RequestHandler } from 'express';
import multer, { MulterError } from 'multer';
import { message } from '#api/messages/message.ts';
import type { Message } from '#api/messages/words.ts';
import { messageOf } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { printable } from '#core/text/text.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import type { Contest } from '#store/database.ts';
import type { Call } from './call.ts';
import { HttpError, httpError } from './errors.ts';

const LONGEST_FILE_NAME = 100;
const ENVELOPE_BYTES = 64 * 1024;

interface Form {
  readonly parse: RequestHandler;
  readonly bytes: number;
  readonly advice: Message;
}

function formOf(field: string, files: number, bytes: number, advice: Message): Form {
  const limits = { fileSize: bytes, files, fields: 10, fieldSize: 1024 };
  return { bytes, advice, parse: multer({ limits, defParamCharset: 'utf8' }).array(field) };
}

const MANY = formOf(
  'files',
  LIMITS.collectionFiles,
  LIMITS.collectionBytes,
  message('invalid-request.no-files'),
);

export async function readUpload(call: Call, bytes: number): Promise<StrategyFile> {
  return (await read(call, formOf('file', 1, bytes, message('invalid-request.no-file'))))[0];
}

export function readStrategy(call: Call, contest: Pick<Contest, 'settings'>): Promise<StrategyFile> {
  return readUpload(call, boundsOf(settingsOf(contest)).bytes);
}

export function readUploads(call: Call): Promise<StrategyFile[]> {
  return read(call, MANY);
}

export function tidyFileName(name: string): string {
  return printable(name.replace(/\s/g, ' ').slice(-LONGEST_FILE_NAME));
}

async function read({ request, response }: Call, { parse, bytes, advice }: Form): Promise<StrategyFile[]> {
  const tooLarge = httpError(413, 'too-large.file', { size: bytes / 2 ** 20 });
  if (Number(request.headers['content-length']) > bytes + ENVELOPE_BYTES) throw tooLarge;
  const error = await new Promise((resolve) => {
    parse(request, response, resolve);
    // A chunked body states no length, and multer's limit is on each file alone.
    let received = 0;
    request.on('data', function count(chunk: Buffer) {
      received += chunk.length;
      if (received <= bytes + ENVELOPE_BYTES) return;
      request.off('data', count).unpipe().resume();
      resolve(tooLarge);
    });
  });
  if (error === tooLarge || (error instanceof MulterError && error.code === 'LIMIT_FILE_SIZE'))
    throw tooLarge;
  if (error) throw httpError(400, 'invalid-request.form', { cause: messageOf(error), advice: [advice] });
  if (!Array.isArray(request.files) || request.files.length === 0) throw new HttpError(400, advice);
  return request.files.map(({ originalname, buffer }) => ({
    fileName: tidyFileName(originalname),
    bytes: buffer,
  }));
}
