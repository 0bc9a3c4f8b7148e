import { randomBytes } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import type { ServerResponse } from 'node:http';
import type { Response } from 'express';
import express, { type Request, Router } from 'express';
import { pathOf } from '#api/client.ts';
import { builtPath } from '#core/own-file.ts';

const SITE = builtPath('web');

/** A secret that one response's page and security policy share, so that the editor may add its styles. */
export function styleNonce(response: ServerResponse): string {
  const { locals } = response as Response;
  locals.nonce ??= randomBytes(16).toString('base64');
  return locals.nonce;
}

/** What a contest's page asks for once its script runs. Naming it in advance saves a phone several round trips. */
async function listPreloads(request: Request): Promise<string[]> {
  const slug = /^\/c\/([\w-]+)/.exec(request.path)?.[1];
  if (slug === undefined) return [];
  const data = (path: string): string => `<${path}>; rel=preload; as=fetch; crossorigin`;
  const preloads = [data(pathOf('GET /session', {})), data(pathOf('GET /contests/:slug', { slug }))];
  if (request.acceptsLanguages('en', 'fr') !== 'fr') return preloads;
  const french = (await readdir(`${SITE}/assets`)).find((name) => name.startsWith('french-'));
  return [...preloads, `</assets/${french}>; rel=modulepreload`, data(pathOf('GET /phrases/fr', {}))];
}

/** The built site. Its pages are all one file, which reads the address. */
export function serveSite(): Router {
  return Router()
    .use('/assets', express.static(`${SITE}/assets`, { immutable: true, maxAge: '1y', fallthrough: false }))
    .get('/{*page}', async (request, response) => {
      const page = await readFile(`${SITE}/index.html`, 'utf8');
      response
        .set({ 'Cache-Control': 'no-cache', Link: await listPreloads(request) })
        .send(page.replace('{{nonce}}', styleNonce(response)));
    });
}
