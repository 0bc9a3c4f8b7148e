// Enforces what the table of routes says about hidden contests and sealed results.
import type { Route } from '#api/common.ts';
import { type Answer, ROUTES, type RouteName } from '#api/routes.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { contestIn } from '../contests/contests.ts';
import { requireOpen } from '../contests/visibility.ts';
import { type Call, type Handlers, idIn, keyIn } from '../http/call.ts';
import { found, httpError } from '../http/errors.ts';
import { contestOfFriendly } from '../matches/friendlies.ts';
import { hidesPractice } from '../tournaments/seal.ts';
import { listTournaments, tournamentIn, tournamentOfMatch } from '../tournaments/tournaments.ts';

/** What a route's path names. */
interface Subject {
  readonly opensAt: Date | null;
  isSealed(): boolean | Promise<boolean>;
}

async function hasSeal({ db }: Call, contestId: number): Promise<boolean> {
  return hidesPractice(await listTournaments(db, { contestId }));
}

/** By the first word of the path. */
const SUBJECTS: Record<string, (call: Call) => Promise<Subject>> = {
  async contests(call) {
    const { id, opensAt } = await contestIn(call);
    return { opensAt, isSealed: () => hasSeal(call, id) };
  },
  async tournaments(call) {
    const { opensAt, sealed } = await tournamentIn(call);
    return { opensAt, isSealed: () => sealed };
  },
  async matches(call) {
    const { opensAt, sealed } = await tournamentOfMatch(call.db, idIn(call));
    return { opensAt, isSealed: () => sealed };
  },
  async submissions(call) {
    const where = { id: idIn(call) };
    const upload = await call.db.submission.findUnique({
      where,
      select: { team: { select: { contest: true } } },
    });
    const { id, opensAt } = found(upload, 'not-found.submission').team.contest;
    return { opensAt, isSealed: () => hasSeal(call, id) };
  },
  async friendlies(call) {
    const where = { key: keyIn(call) };
    const friendly = found(
      await call.db.match.findUnique({ where, omit: { record: true } }),
      'not-found.match',
    );
    const { id, opensAt } = await contestOfFriendly(call.db, friendly);
    // Only on the ladder do two teams meet.
    return { opensAt, isSealed: () => friendly.purpose === 'ladder' && hasSeal(call, id) };
  },
};

/** A contest with no practice has no ladder to seal. */
async function ladderIn(call: Call): Promise<Subject> {
  const contest = await contestIn(call);
  return { ...contest, isSealed: () => settingsOf(contest).practice && hasSeal(call, contest.id) };
}

type Handler = (call: Call) => Promise<unknown>;

function guard(name: string, route: Route, handle: Handler): Handler {
  if (!('hidden' in route) || (route.hidden !== 'refused' && route.sealed !== 'refused')) return handle;
  const [, first, , third] = name.split('/');
  const findSubject = third === 'ladder' ? ladderIn : SUBJECTS[first];
  if (findSubject === undefined) throw new Error(`${name} names nothing that can be hidden or sealed`);
  return async (call) => {
    if (!call.caller.isOrganizer) {
      const subject = await findSubject(call);
      if (route.hidden === 'refused') requireOpen(call.caller, subject);
      if (route.sealed === 'refused' && (await subject.isSealed())) throw httpError(403, 'sealed');
    }
    return handle(call);
  };
}

/** One route's handler with its refusals, for a route that reads what that one shows. */
export function discreetly<Name extends RouteName>(
  name: Name,
  handlers: Pick<Handlers<typeof ROUTES>, Name>,
): (call: Call) => Promise<Answer<Name>> {
  return guard(name, ROUTES[name], handlers[name] as Handler) as (call: Call) => Promise<Answer<Name>>;
}

export function withDiscretion(handlers: Handlers<typeof ROUTES>): Handlers<typeof ROUTES> {
  const guarded = Object.entries<Route>(ROUTES).map(([name, route]) => [
    name,
    guard(name, route, Reflect.get(handlers, name)),
  ]);
  return Object.fromEntries(guarded);
}
