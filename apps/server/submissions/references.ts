// A reference is stored as a team that nobody can sign in to, so it is checked, scheduled and judged as teams are.

import { HIGHEST_NUMBER } from '#api/teams.ts';
import type { StrategyFile } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { Prisma, type Transaction } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { httpError } from '../http/errors.ts';
import { findByName, freeNumber, insertTeams } from '../teams/teams.ts';
import { storeSubmission } from './submissions.ts';

export interface ReferenceFile extends StrategyFile {
  /** It was made of a team's upload. */
  readonly isFromTeam?: boolean;
}

export interface NewReference {
  readonly name: string;
  /** Oldest first. The last one that passes its check plays. */
  readonly files: readonly ReferenceFile[];
}

/** A reference of another contest. Settings there know it as `formerName`. */
export type CopiedReference = NewReference & { readonly formerName: string };

/** Adds a reference, or gives new files to the one of that name, and gives its id. The caller must hold the contest's lock. */
export async function storeReference(
  tx: Transaction,
  call: Call,
  contestId: number,
  { name, files }: NewReference,
  receivedAt: Date,
): Promise<number> {
  const teams = await tx.team.findMany({ where: { contestId } });
  const known = findByName(teams, name);
  if (known?.isReference === false) throw httpError(409, 'name-taken.reference');
  const others = teams.filter((team) => team.isReference && team.withdrawnAt === null && team !== known);
  if (others.length >= LIMITS.referencesPerContest)
    throw httpError(409, 'contest-full.references', { count: LIMITS.referencesPerContest });

  // Its number is one that no team can have.
  const number = freeNumber(new Set(teams.map((team) => team.number)), HIGHEST_NUMBER + 1);
  const { id } = known ?? (await insertTeams(tx, contestId, [{ name, number, isReference: true }]))[0];
  if (known?.withdrawnAt) {
    // The file that was removed must not play again if the new one is rejected.
    await tx.submission.updateMany({
      where: { teamId: id, status: 'accepted' },
      data: { status: 'rejected' },
    });
    await tx.team.update({ where: { id }, data: { withdrawnAt: null } });
  }
  for (const { isFromTeam, ...file } of files)
    await storeSubmission(tx, { contestId, teamId: id }, file, {
      receivedAt,
      ignoresDeadline: true,
      isFromTeam,
    });
  await audit(tx, call, { contestId, action: 'add-reference', subject: known?.name ?? name });
  return id;
}

/** Points are tied to a reference by its name, in its contest, its stages and the runs that have begun. They follow a new name. */
export async function renameInPoints(
  tx: Transaction,
  contestId: number,
  from: string,
  to: string,
): Promise<void> {
  for (const [table, column] of [
    ['Contest', 'id'],
    ['Stage', 'contestId'],
    ['Series', 'contestId'],
  ])
    await tx.$executeRaw`
      UPDATE ${Prisma.raw(`"${table}"`)} SET settings = jsonb_set(settings, '{pointsByReference}', (
        SELECT jsonb_agg(CASE WHEN target->>'name' = ${from} THEN target || jsonb_build_object('name', ${to}::text) ELSE target END ORDER BY n)
        FROM jsonb_array_elements(settings->'pointsByReference') WITH ORDINALITY AS t(target, n)))
      WHERE ${Prisma.raw(`"${column}"`)} = ${contestId}
        AND settings->'pointsByReference' @> ${JSON.stringify([{ name: from }])}::text::jsonb`;
}
