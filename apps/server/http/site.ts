import { fileURLToPath } from 'node:url';
import express, { Router } from 'express';

const SITE = fileURLToPath(new URL('dist/web', import.meta.resolve('joute/package.json')));

/** The built site. Its pages are all one file, which reads the address. */
export function serveSite(): Router {
  return Router()
    .use('/assets', express.static(`${SITE}/assets`, { immutable: true, maxAge: '1y', fallthrough: false }))
    .get('/{*page}', (_request, response) => response.sendFile('index.html', { root: SITE }));
}
