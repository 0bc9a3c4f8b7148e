import type { Response } from 'express';
import type { StrategyFile } from '#core/game/loaded-game.ts';

/**
 * Always a download of plain bytes, whatever the file is called: an upload must never run as a page.
 * The type is not text/plain, because Safari would add ".txt" to the file's name.
 */
export function sendSource(response: Response, { fileName, bytes }: StrategyFile): undefined {
  response.attachment(fileName).type('application/octet-stream').send(Buffer.from(bytes));
}
