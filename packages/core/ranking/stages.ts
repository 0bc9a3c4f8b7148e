export const FORMAT_NAMES = ['round-robin', 'swiss', 'knockout', 'rated', 'gauntlet'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

export const TOURNAMENT_STATUSES = ['preparing', 'running', 'paused', 'finished', 'cancelled'] as const;
export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];
export const ACTIVE_STATUSES: TournamentStatus[] = ['preparing', 'running', 'paused'];
