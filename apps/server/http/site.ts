import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import express, { Router } from 'express';
import { builtPath } from '#core/own-file.ts';

const SITE = fileURLToPath(builtPath('web'));

const nonces = new WeakMap<ServerResponse, string>();

/** A secret that one response's page and security policy share, so that the editor may add its styles. */
export function styleNonce(response: ServerResponse): string {
  const nonce = nonces.get(response) ?? randomBytes(16).toString('base64');
  nonces.set(response, nonce);
  return nonce;
}

/** The built site. Its pages are all one file, which reads the address. */
export function serveSite(): Router {
  return Router()
    .use('/assets', express.static(`${SITE}/assets`, { immutable: true, maxAge: '1y', fallthrough: false }))
    .get('/{*page}', async (_request, response) => {
      const page = await readFile(`${SITE}/index.html`, 'utf8');
      response.set('Cache-Control', 'no-cache').send(page.replace('{{nonce}}', styleNonce(response)));
    });
}
