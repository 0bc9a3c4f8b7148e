import { networkInterfaces } from 'node:os';

const LOOPBACK = /^(localhost|127\.|::1$)/;
const EVERYWHERE = ['0.0.0.0', '::'];

export function isLoopback(host: string): boolean {
  return LOOPBACK.test(host);
}

export function originOf(host: string, port: number): string {
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** The addresses of a server that listens on `host`. */
export function hostsOf(host: string): string[] {
  if (!EVERYWHERE.includes(host)) return [host];
  return Object.values(networkInterfaces())
    .flat()
    .flatMap((each) => (each?.family === 'IPv4' && !each.internal ? [each.address] : []));
}
