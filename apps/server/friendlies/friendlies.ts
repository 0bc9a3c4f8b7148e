import type { FriendlySummary, FriendlyView, Side } from '#core/api.ts';
import type { Seat } from '#core/game/game.ts';
import { isPractice, type Purpose } from '#core/match/friendly.ts';
import { inSeatOrder, opponentOf, redact, UNFINISHED } from '#core/match/record.ts';
import type { Database, Friendly, Prisma } from '#store/database.ts';
import type { Call } from '../http/route.ts';
import { versionsOf } from '../submissions/submissions.ts';

const TEAM = { select: { id: true, name: true, contestId: true } } as const;
export const WITH_TEAMS = { team: TEAM, rival: { select: { team: TEAM } } } as const;
export const HEAVY = { record: true, draft: true } as const;

export type Listed = Prisma.FriendlyGetPayload<{ include: typeof WITH_TEAMS; omit: typeof HEAVY }>;

export async function summarize(db: Database, friendlies: readonly Listed[]): Promise<FriendlySummary[]> {
  const versions = await versionsOf(
    db,
    friendlies.flatMap(({ submissionId, rivalId }) => [submissionId ?? [], rivalId ?? []].flat()),
  );
  const upload = (name: string, id: number): Side => ({ kind: 'upload', name, version: versions.get(id) });

  return friendlies.map((friendly) => {
    const { key, purpose, status, seat, team, submissionId, rival, rivalId, house } = friendly;
    const own: Side =
      submissionId === null
        ? { kind: purpose === 'try' ? 'draft' : 'human', name: team.name }
        : upload(team.name, submissionId);
    const opponent: Side =
      rival === null || rivalId === null
        ? { kind: 'house', name: house ?? '' }
        : upload(rival.team.name, rivalId);
    return {
      key,
      purpose,
      status,
      seat: seat as Seat,
      sides: inSeatOrder(seat, own, opponent),
      winner: friendly.winner as Seat | null,
      reason: friendly.reason ?? UNFINISHED,
      changedAt: friendly.changedAt.toISOString(),
    };
  });
}

/** As this caller may see it. */
export async function viewFriendly(
  { db, caller, dispatcher }: Call,
  friendly: Listed & Pick<Friendly, 'record'>,
): Promise<FriendlyView> {
  const { id, seat, team, rival, status, attempts, stuck, forgotten } = friendly;
  const [summary] = await summarize(db, [friendly]);
  const { slug } = await db.contest.findUniqueOrThrow({
    where: { id: team.contestId },
    select: { slug: true },
  });
  const isOwn = caller.team?.id === team.id;
  const mayRead = (teamId: number | undefined): boolean =>
    caller.isOrganizer || (teamId !== undefined && caller.team?.id === teamId);
  const ownSeats = [
    mayRead(team.id) && (seat as Seat),
    mayRead(rival?.team.id) && opponentOf(seat as Seat),
  ].filter((each) => each !== false);
  const isInLine = status === 'waiting' && !stuck && !isPractice(friendly.purpose as Purpose);
  return {
    ...summary,
    contest: slug,
    isOwn,
    record: {
      ...redact(JSON.parse(friendly.record), ownSeats),
      players: [summary.sides[0].name, summary.sides[1].name],
    },
    message: mayRead(team.id) ? friendly.message : '',
    place: isInLine ? dispatcher.line.placeOf({ kind: 'friendly', id }, attempts > 0) : null,
    stuck,
    forgotten,
  };
}
