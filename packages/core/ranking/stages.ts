export const FORMAT_NAMES = ['round-robin', 'swiss', 'knockout', 'rated', 'gauntlet'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

/** The stages that every contest begins with, in their order. A stage with a weight of 0 gives no points. */
export const FIRST_STAGES = [
  { key: 'friday', name: 'Friday', format: 'round-robin', weight: 0 },
  { key: 'saturday', name: 'Saturday', format: 'round-robin', weight: 1 },
] as const;

/** The API also has these two in a contest's `schedule`. */
export type Day = (typeof FIRST_STAGES)[number]['key'];
export const DAYS: Day[] = FIRST_STAGES.map(({ key }) => key);

export function isDay(key: string): key is Day {
  return DAYS.includes(key as Day);
}

/** Whether a stage is one of the first two, and has not been renamed. Its name is then translated. */
export function hasDayName(stage: { key: string; name: string }): stage is { key: Day; name: string } {
  return FIRST_STAGES.some(({ key, name }) => key === stage.key && name === stage.name);
}

export const TOURNAMENT_STATUSES = ['preparing', 'running', 'paused', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];
export const ACTIVE_STATUSES: TournamentStatus[] = ['preparing', 'running', 'paused'];
