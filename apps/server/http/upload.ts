import multer, { MulterError } from 'multer';
import { messageOf } from '#core/errors.ts';
import { LIMITS } from '#core/limits.ts';
import type { StrategyFile } from '#core/loaded-game.ts';
import { printable } from '#core/text.ts';
import { HttpError } from './errors.ts';
import type { Call } from './route.ts';

const LONGEST_FILE_NAME = 100;
const ENVELOPE_BYTES = 64 * 1024;
const HOW = 'Send one file as multipart/form-data, in a field named "file".';

const parseForm = multer({
  limits: { fileSize: LIMITS.fileBytes, files: 1, fields: 10, fieldSize: 1024 },
  defParamCharset: 'utf8',
}).single('file');

const tooLarge = (): HttpError =>
  new HttpError(413, 'too-large', `The file is too large: the limit is ${LIMITS.fileBytes / 2 ** 20} MB.`);

export async function readUpload({ request, response }: Call): Promise<StrategyFile> {
  if (Number(request.headers['content-length']) > LIMITS.fileBytes + ENVELOPE_BYTES) throw tooLarge();
  const error = await new Promise((resolve) => parseForm(request, response, resolve));
  if (error instanceof MulterError && error.code === 'LIMIT_FILE_SIZE') throw tooLarge();
  if (error) throw new HttpError(400, 'invalid-request', `${messageOf(error)}. ${HOW}`);
  if (request.file === undefined) throw new HttpError(400, 'invalid-request', HOW);

  const { originalname, buffer } = request.file;
  return { fileName: printable(originalname.replace(/\s/g, ' ').slice(-LONGEST_FILE_NAME)), bytes: buffer };
}
