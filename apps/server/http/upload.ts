import type { RequestHandler } from 'express';
import multer, { MulterError } from 'multer';
import { messageOf } from '#core/errors.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { printable } from '#core/text/text.ts';
import { HttpError } from './errors.ts';
import type { Call } from './route.ts';

const LONGEST_FILE_NAME = 100;
const ENVELOPE_BYTES = 64 * 1024;

interface Form {
  readonly parse: RequestHandler;
  readonly bytes: number;
  readonly how: string;
}

function formOf(field: string, files: number, bytes: number, how: string): Form {
  const limits = { fileSize: bytes, files, fields: 10, fieldSize: 1024 };
  return { bytes, how, parse: multer({ limits, defParamCharset: 'utf8' }).array(field) };
}

const ONE = formOf(
  'file',
  1,
  LIMITS.fileBytes,
  'Send one file as multipart/form-data, in a field named "file".',
);
const MANY = formOf(
  'files',
  LIMITS.collectionFiles,
  LIMITS.collectionBytes,
  'Send the files as multipart/form-data, in a field named "files".',
);

export async function readUpload(call: Call): Promise<StrategyFile> {
  return (await read(call, ONE))[0];
}

export function readUploads(call: Call): Promise<StrategyFile[]> {
  return read(call, MANY);
}

export function tidyFileName(name: string): string {
  return printable(name.replace(/\s/g, ' ').slice(-LONGEST_FILE_NAME));
}

async function read({ request, response }: Call, { parse, bytes, how }: Form): Promise<StrategyFile[]> {
  const tooLarge = new HttpError(
    413,
    'too-large',
    `The file is too large: the limit is ${bytes / 2 ** 20} MB.`,
  );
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
  if (error) throw new HttpError(400, 'invalid-request', `${messageOf(error)}. ${how}`);
  if (!Array.isArray(request.files) || request.files.length === 0)
    throw new HttpError(400, 'invalid-request', how);
  return request.files.map(({ originalname, buffer }) => ({
    fileName: tidyFileName(originalname),
    bytes: buffer,
  }));
}
