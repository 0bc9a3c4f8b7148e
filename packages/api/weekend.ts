/** The preset that every contest begins with. A stage with a weight of 0 gives no points. */
export const WEEKEND = [
  { key: 'friday', name: 'Friday', format: 'round-robin', weight: 0 },
  { key: 'saturday', name: 'Saturday', format: 'round-robin', weight: 1 },
] as const;

export type Day = (typeof WEEKEND)[number]['key'];

/** Which of those a stage is, unless it has been renamed. Its name is then said in the reader's language. */
export function dayOf(stage: { key: string; name: string }): Day | undefined {
  return WEEKEND.find(({ key, name }) => key === stage.key && name === stage.name)?.key;
}
