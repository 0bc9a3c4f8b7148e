/** The stages that every contest begins with, in their order. A stage with a weight of 0 gives no points. */
export const FIRST_STAGES = [
  { key: 'friday', name: 'Friday', format: 'round-robin', weight: 0 },
  { key: 'saturday', name: 'Saturday', format: 'round-robin', weight: 1 },
] as const;

export type StageKey = (typeof FIRST_STAGES)[number]['key'];
export const STAGE_KEYS: StageKey[] = FIRST_STAGES.map(({ key }) => key);

export function isFinal(key: StageKey): boolean {
  return FIRST_STAGES.some((stage) => stage.key === key && stage.weight > 0);
}

export const TOURNAMENT_STATUSES = ['preparing', 'running', 'paused', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];
export const ACTIVE_STATUSES: TournamentStatus[] = ['preparing', 'running', 'paused'];
