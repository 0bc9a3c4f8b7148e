import type { Response } from 'express';
import type { StrategyFile } from '#core/loaded-game.ts';

/** Always a plain-text download, whatever the file is called: an upload must never run as a page. */
export function sendSource(response: Response, { fileName, bytes }: StrategyFile): undefined {
  response.attachment(fileName).type('text/plain').send(Buffer.from(bytes));
}
