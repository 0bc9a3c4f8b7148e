import type { ROUTES } from '#api/routes.ts';
import type { Handlers } from '../http/call.ts';
import { contestHandlers } from './contests.ts';
import { withDiscretion } from './discretion.ts';
import { exerciseHandlers } from './exercises.ts';
import { friendlyHandlers } from './friendlies.ts';
import { gameHandlers } from './games.ts';
import { liveHandlers } from './live.ts';
import { machineHandlers } from './machines.ts';
import { matchHandlers } from './matches.ts';
import { organizerHandlers } from './organizers.ts';
import { organizingHandlers } from './organizing.ts';
import { practiceHandlers } from './practice.ts';
import { progressHandlers } from './progress.ts';
import { referenceHandlers } from './references.ts';
import { reportHandlers } from './reports.ts';
import { sessionHandlers } from './session.ts';
import { stageHandlers } from './stages.ts';
import { submissionHandlers } from './submissions.ts';
import { teamHandlers } from './teams.ts';
import { tournamentHandlers } from './tournaments.ts';
import { workerLinkHandlers } from './worker-links.ts';

/** A handler for every route of packages/api. A missing one fails the type check. */
export const HANDLERS: Handlers<typeof ROUTES> = withDiscretion({
  ...sessionHandlers,
  ...gameHandlers,
  ...contestHandlers,
  ...stageHandlers,
  ...teamHandlers,
  ...submissionHandlers,
  ...tournamentHandlers,
  ...matchHandlers,
  ...friendlyHandlers,
  ...practiceHandlers,
  ...reportHandlers,
  ...progressHandlers,
  ...exerciseHandlers,
  ...liveHandlers,
  ...referenceHandlers,
  ...organizingHandlers,
  ...organizerHandlers,
  ...workerLinkHandlers,
  ...machineHandlers,
});
