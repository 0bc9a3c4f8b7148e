import type { EarlierMatch } from '#api/matches.ts';
import type { ReportWith } from '#api/report-view.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import type { SiteOptions } from '../site.ts';

export interface ReportOptions extends SiteOptions {
  readonly upload?: number;
  readonly player?: string;
  readonly game?: string;
  readonly json?: true;
}

/** Where a match is: on the site, in a file, or both. */
export interface Link {
  readonly from?: EarlierMatch;
  readonly file?: string;
  /** In a file that holds several, it counts from 1. */
  readonly number?: number;
  readonly turn: number | null;
}

/** A report from the site or from saved matches, with all that its printer needs. */
export interface Reading {
  readonly report: ReportWith<Link>;
  readonly player: string;
  readonly version?: number;
  readonly game: LoadedGame;
  /** The address or the command that opens that match at that turn. */
  howToWatch(link: Link): string;
}
