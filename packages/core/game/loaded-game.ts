import type { Artist, Game, HouseStrategy } from './game.ts';

/** A strategy as someone handed it in. */
export interface StrategyFile {
  /** Such as `IATeam01.ts`. It is only ever shown, never opened. */
  readonly fileName: string;
  readonly bytes: Uint8Array;
}

/** The files that every team was given. A team's folder often still has them. */
export interface Published {
  readonly starters: readonly Uint8Array[];
  readonly house: readonly Uint8Array[];
}

/** All that the sandbox needs of a game. */
export type PlayableGame = Pick<LoadedGame, 'game' | 'script'>;

/** An upload, as the database keeps it. */
export interface StoredUpload {
  /** No other upload has the same, even after a restore. */
  readonly key: string;
  /** Whether it has yet to pass its check. */
  isNew(): Promise<boolean>;
  /** Gives one file as it is, and for a zip what `unpack` made of it. */
  open(
    unpack: (zip: StrategyFile) => Promise<Uint8Array>,
    options: { anew: boolean },
  ): Promise<StrategyFile | { unpacked: Uint8Array }>;
}

/** A game folder, read and ready for the referee, the sandbox and the site. */
export interface LoadedGame {
  readonly game: Game;
  readonly artist: Artist;
  readonly folder: string;
  /** A script that evaluates to the game. The referee, the isolate and the browser all run it. */
  readonly script: string;
  /** A script that evaluates to the artist. */
  readonly pictureScript: string;
  /** House strategies by name. */
  readonly house: ReadonlyMap<string, StrategyFile & Pick<HouseStrategy, 'kit'>>;
}
