/** Why the server gives a joined machine no matches. The judge's phrasebook has their French. */
export const MACHINE_PROBLEMS = {
  outdated: 'It runs another version of Joute. Its terminal shows the line that upgrades it.',
  refused: 'It sent a record that is not of the match it was given, so it is given no more.',
} as const;
