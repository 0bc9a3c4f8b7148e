import { fileURLToPath } from 'node:url';
import express, { Router } from 'express';
import { ownFile } from '#core/own-file.ts';

const SITE = fileURLToPath(ownFile('dist/web'));

/** The built site. Its pages are all one file, which reads the address. */
export function serveSite(): Router {
  return Router()
    .use('/assets', express.static(`${SITE}/assets`, { immutable: true, maxAge: '1y', fallthrough: false }))
    .get('/{*page}', (_request, response) => response.sendFile('index.html', { root: SITE }));
}
