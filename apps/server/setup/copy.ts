import type { NewContest } from '#api/contests.ts';
import { lookUp } from '#core/ids.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import type { Prisma, Stage, Transaction } from '#store/database.ts';
import { gameOf, insertContest, readContest, type WholeContest } from '../contests/contests.ts';
import { makeContestSettings } from '../contests/settings.ts';
import { isOpen } from '../contests/visibility.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { type CopiedReference, renameInPoints, storeReference } from '../submissions/references.ts';
import { checkStages, requireReferences, sealStages } from './stages.ts';

/**
 * Makes a contest that shares no row with its original. The request's other fields change it as a later change would.
 * Its references are checked again, since the game or the settings may differ by now. Gives `null` if the slug is taken.
 */
export async function copyContest(
  call: Call<NewContest>,
  original: WholeContest,
  references: readonly CopiedReference[],
): Promise<WholeContest | null> {
  const { game = original.game, settings: chosen = {}, sealed, opening } = call.body;
  if (game !== original.game) throw httpError(400, 'invalid-request.copy-game', { game: original.game });
  if (opening === undefined && !isOpen(original))
    throw httpError(409, 'still-hidden', { slug: original.slug });
  const loaded = gameOf(call, original);
  const settings = makeContestSettings(loaded.game, chosen, settingsOf(original));
  const { timeZone, confirmsTeams } = original;

  const copy = await call.db.$transaction(async (tx) => {
    const contest = await insertContest(tx, loaded, settings, { timeZone, confirmsTeams, ...call.body });
    if (contest === null) return null;
    const contestId = contest.id;
    await audit(tx, call, { contestId, action: 'copy-contest', subject: original.slug });
    await copyStages(tx, original.stages, contestId);
    if (sealed !== undefined) await sealStages(tx, { contestId, weight: { gt: 0 } }, sealed);
    for (const reference of references) {
      const { name, formerName } = reference;
      await storeReference(tx, call, contestId, reference, new Date());
      if (name !== formerName) await renameInPoints(tx, contestId, formerName, name);
    }
    const whole = await readContest(tx, contestId);
    await requireReferences(tx, contestId, settingsOf(whole).pointsByReference);
    checkStages(call, whole);
    return whole;
  });
  call.dispatcher.wake();
  return copy;
}

/** They keep their order, and lose their starts and deadlines. */
async function copyStages(tx: Transaction, stages: readonly Stage[], contestId: number): Promise<void> {
  const ids = new Map<number, number>();
  for (const { id, key, name, format, rounds, matches, weight, sealed, settings } of stages) {
    const data = { contestId, key, name, format, rounds, matches, weight, sealed };
    ids.set(
      id,
      (await tx.stage.create({ data: { ...data, settings: settings as Prisma.InputJsonObject } })).id,
    );
  }
  // A stage may take its teams from one that was added after it.
  for (const { id, fromId, top } of stages)
    if (fromId !== null)
      await tx.stage.update({ where: { id: lookUp(ids, id) }, data: { fromId: lookUp(ids, fromId), top } });
}
