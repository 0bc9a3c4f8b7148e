export const FAULTS = ['timeout', 'memory', 'crash', 'illegal-move'] as const;
export type Fault = (typeof FAULTS)[number];
