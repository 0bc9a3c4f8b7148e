// The data of the site in an archive. A page on disk may not fetch a file, so each file is a script that hands over its value.
import type { MatchRecord } from '#core/match/record.ts';
import type { Phrases } from '#core/text/phrasebook.ts';
import type { ContestView } from './contests.ts';
import type { MatchSummary } from './matches.ts';
import type { Totals } from './stages.ts';
import type { CrossTableView, PairingView, TournamentView } from './tournaments.ts';

/** The global that each script sets, under its own path. */
export const SITE_DATA = 'jouteArchive';

/** The value of a file whose script has run. */
export function archivedFile<Value>(path: string): Value | undefined {
  return Reflect.get(globalThis, SITE_DATA)?.[path];
}

export const SITE_PATHS = {
  page: 'index.html',
  contest: 'site/contest.js',
  matches: (tournament: number): string => `site/${tournament}/matches.js`,
  records: (tournament: number, page: number): string => `site/${tournament}/records-${page}.js`,
};

export interface SiteContest {
  readonly contest: ContestView;
  /** Newest first. */
  readonly tournaments: readonly {
    view: TournamentView;
    crossTable: CrossTableView;
    rounds: PairingView[][];
  }[];
  readonly totals: Totals;
  /** The sources of two ES modules, for each version of the rules that the server had. */
  readonly code: Record<number, Record<'game' | 'picture', string>>;
  readonly phrases: Phrases;
}

/** `page` says which file has its record. */
export type SiteMatch = Omit<MatchSummary, 'round'> & { readonly page: number };

/** By the match's id. They are the public's, with no logs. */
export type SiteRecords = Record<number, MatchRecord>;
