import { hostname } from 'node:os';

/** It is for organizers, so no record may hold it. */
export const WORKER_NAME = `${hostname()}:${process.pid}`;
