/** What an upload's check measured. */
export interface Pace {
  readonly decisionMs: number;
  /** The length of its matches, both seats together. */
  readonly turns: number;
}

export interface PairingWork {
  readonly paces: readonly [Pace, Pace];
  /** The mean time of a match between these very uploads, if they have played one. */
  readonly measuredMs: number | null;
  readonly matchesLeft: number;
}

/** The judge's own time for a match, and the part of it that a worker cannot time: saving, and taking the next. */
const SETUP_MS = 30;
const HANDOVER_MS = 8;

/** The core time that the matches left will take. Pairings that have been played correct the guess for the others. */
export function forecastMs(pairings: readonly PairingWork[], maxTurns: number): number {
  const guess = ({ paces: [a, b] }: PairingWork): number => {
    // The check's opponent is weak, so its matches are shorter than those between teams.
    const turns = Math.max(a.turns, b.turns, maxTurns / 2);
    return SETUP_MS + (turns * (a.decisionMs + b.decisionMs)) / 2;
  };
  const sum = (some: readonly PairingWork[], value: (pairing: PairingWork) => number): number =>
    some.reduce((total, each) => total + value(each), 0);
  const measured = pairings.filter(({ measuredMs }) => measuredMs !== null);
  const correction =
    measured.length === 0 ? 1 : sum(measured, ({ measuredMs }) => measuredMs ?? 0) / sum(measured, guess);
  return sum(
    pairings,
    (each) => each.matchesLeft * (HANDOVER_MS + (each.measuredMs ?? correction * guess(each))),
  );
}
