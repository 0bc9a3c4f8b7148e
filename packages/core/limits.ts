/** Every fixed limit. The rules page and docs/limits.md show them; a test keeps the latter true. */
export const LIMITS = {
  fileBytes: 1024 * 1024,
  jsonBytes: 64 * 1024,
  logBytes: 4096,
  loadMs: 1000,
  compileMs: 5000,
  heapMb: 128,
  processMb: 400,
  nameLength: 60,
  teamsPerContest: 500,
  uploadsPerTeamPerMinute: 30,
  waitingChecksPerTeam: 20,
  signUpsPerAddressPerMinute: 200,
  requestsPerAddressPerMinute: 30_000,
  eventStreams: 2000,
} as const;
