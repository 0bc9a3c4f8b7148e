// What `joute serve` and `joute worker` say to the processes that they start, and hear back.

export type ServiceName = 'server' | 'worker';

interface ServiceConfig {
  readonly databaseUrl: string;
  readonly redisUrl?: string;
  /** The operator's own games, besides those of JOUTE_GAMES. */
  readonly gameFolders?: readonly string[];
}

/** The most matches that one worker plays at once. */
export const MOST_JOBS = 256;

export interface WorkerConfig extends ServiceConfig {
  readonly jobs: number;
  readonly healthPort?: number;
}

/** A worker on a machine that joins with a link. */
export interface JoinedConfig {
  readonly origin: string;
  readonly token: string;
  readonly jobs: number;
  /** It names the machine to the server. A process that replaces another has the same. */
  readonly key: string;
}

/** What such a worker has to tell the person at its terminal, each time that it changes. */
export type News =
  | { readonly is: 'joined'; readonly name: string }
  | { readonly is: 'unreachable' | 'unable'; readonly cause: string }
  | { readonly is: 'outdated'; readonly kit: string }
  | { readonly is: 'refused' };

export interface WorkerDetails {
  /** Why it cannot run strategies, if it cannot. */
  readonly problem: string | null;
}

export interface ServerConfig extends ServiceConfig {
  readonly host: string;
  readonly port: number;
  readonly publicUrl?: string;
  readonly adminToken?: string;
  /** How many proxies stand in front of it. Their word is taken for a visitor's address. */
  readonly trustedProxies: number;
  /** The embedded database's folder. It is absent on a PostgreSQL server. */
  readonly dataFolder?: string;
  /** Absent when a server that died is replaced. */
  readonly opening?: { readonly demo: boolean; readonly revokeLinks: boolean };
}

/** A worker whose decisions take this many times their CPU time is sharing its cores with something else. */
export const STRAINED_SLOWDOWN = 1.5;

/** The room on the embedded database's disk. Nothing is saved while it is `full`. */
export type Storage = 'ok' | 'low' | 'full';

export interface ServerDetails {
  readonly port: number;
  /** A new token for the organizers, unless the operator chose one. */
  readonly organizerToken: string | null;
}

/** `drain` finishes the work in hand, and `hurry` gives it back. */
export type Order<Config> = { readonly start: Config; readonly name: ServiceName } | 'drain' | 'hurry';

/** A process sends a pulse this often, from its event loop, to show that the loop still turns. */
export const PULSE_MS = 1000;

export type Report<Details> =
  | { readonly ready: Details }
  | { readonly failed: string }
  | { readonly news: News }
  | { readonly pulse: { readonly isDebugged: boolean } };
