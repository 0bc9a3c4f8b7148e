import { nameKey } from '#api/names.ts';
import type { Member } from '#api/teams.ts';
import { extensionOf } from '#core/languages.ts';
import { entryName } from '#core/text/text.ts';
import { type Team, type Transaction, withContestLock } from '#store/database.ts';
import { audit } from '../http/audit.ts';
import type { Call } from '../http/call.ts';
import { findByName } from '../teams/teams.ts';

const ERASED = '…';
const JSON_TEXT = String.raw`"(?:[^"\\]|\\.)*"`;

/** Removes the members, and their names wherever Joute may have copied them. It gives how many there were. */
export function erasePeople(call: Call, contestId: number): Promise<number> {
  return withContestLock(call.db, contestId, async (tx) => {
    const members = await tx.member.findMany({ where: { team: { contestId } } });
    const names = patternOf(members);
    const scrub = (text: string): string => text.normalize('NFD').replace(names, ERASED).normalize();
    const teams = await tx.team.findMany({ where: { contestId, isReference: false } });
    const [{ seats }] = await tx.$queryRaw<{ seats: number }[]>`
      SELECT coalesce(max((settings ->> 'seats')::int), 2) AS seats FROM (
        SELECT settings FROM "Series" WHERE "contestId" = ${contestId} UNION ALL SELECT settings FROM "Contest" WHERE id = ${contestId}) AS used`;
    for (const team of teams) {
      // In a contest of individuals, a team has its student's name.
      const isRenamed = scrub(team.name) !== team.name;
      const name = isRenamed ? await renameTeam(tx, team, teams) : team.name;
      await renameFiles(tx, team);
      await renamePlayer(tx, team.id, name, isRenamed, seats);
    }
    await tx.team.updateMany({ where: { contestId }, data: { firstNameKey: null } });

    for (const { id, action, subject } of await tx.auditEntry.findMany({ where: { contestId } })) {
      // A file's name may spell a student's in any way, so it goes whole.
      const kept =
        action === 'collect'
          ? ''
          : scrub(action === 'read-source' ? subject.replace(/: .* #/, ': #') : subject);
      if (kept !== subject) await tx.auditEntry.update({ where: { id }, data: { subject: kept } });
    }
    for (const { id, subject } of await tx.rejudge.findMany({ where: { tournament: { contestId } } }))
      await tx.rejudge.update({ where: { id }, data: { subject: scrub(subject) } });
    for (const { id, text } of await tx.announcement.findMany({ where: { contestId } }))
      await tx.announcement.update({ where: { id }, data: { text: scrub(text) } });

    await tx.member.deleteMany({ where: { team: { contestId } } });
    await audit(tx, call, { contestId, action: 'erase-people', subject: String(members.length) });
    return members.length;
  });
}

/** Matches each address, and each whole name in either order, with or without its accents. */
function patternOf(members: readonly Member[]): RegExp {
  const spellings = members.flatMap(({ name, email }) => {
    const words = name
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .split(/[\s,]+/)
      .filter(Boolean)
      .map((word) => [...word].map((letter) => `${RegExp.escape(letter)}\\p{M}*`).join(''));
    const orders = words.map((_, index) =>
      [...words.slice(index), ...words.slice(0, index)].join('[\\s,_-]*'),
    );
    return email.includes('@') ? [RegExp.escape(email), ...orders] : orders;
  });
  const anyOf = spellings.sort((a, b) => b.length - a.length).join('|') || '(?!)';
  return new RegExp(`(?<![\\p{L}\\p{M}\\p{N}])(?:${anyOf})(?![\\p{L}\\p{M}\\p{N}])`, 'giu');
}

async function renameTeam(tx: Transaction, team: Team, teams: readonly Team[]): Promise<string> {
  let name = `Team ${team.number}`;
  while (findByName(teams, name) !== undefined) name += '′';
  await tx.team.update({ where: { id: team.id }, data: { name, nameKey: nameKey(name) } });
  return name;
}

/** A record names each player by its team or, in a check, by its file. */
async function renamePlayer(
  tx: Transaction,
  teamId: number,
  name: string,
  isRenamed: boolean,
  seats: number,
): Promise<void> {
  const player = JSON.stringify(name).replaceAll('\\', '\\\\');
  for (let seat = 0; seat < seats; seat++)
    await tx.$executeRaw`
      UPDATE "Match" SET record = regexp_replace(record, ${`("players":\\[(?:${JSON_TEXT},){${seat}})${JSON_TEXT}`}, ${`\\1${player}`})
      WHERE seats[${seat + 1}::int] IN (SELECT id FROM "Participant" WHERE "teamId" = ${teamId})
        AND (${isRenamed} OR purpose = 'check')`;
}

/** Students name their files as they like. A verdict quotes the name, and so does each line of a stack. */
async function renameFiles(tx: Transaction, { id: teamId, number }: Team): Promise<void> {
  const submissions = await tx.submission.findMany({
    where: { teamId },
    select: { id: true, fileName: true, message: true, warnings: true },
  });
  for (const { id, fileName, message, warnings } of submissions) {
    const plain = entryName(number) + extensionOf(fileName);
    if (fileName === plain) continue;
    const quoted = new RegExp(`(?<=^|[ ("])${RegExp.escape(fileName)}(?=[ :"])`, 'g');
    const data = {
      fileName: plain,
      message: message.replace(quoted, plain),
      warnings: (warnings as { text: string }[]).map((each) => ({
        ...each,
        text: each.text.replace(quoted, plain),
      })),
    };
    await tx.submission.update({ where: { id }, data, select: { id: true } });
    // JavaScript and Python each have their own way to name a line.
    for (const [before, after] of [
      ['(', ':'],
      ['at ', ':'],
      ['File "', '"'],
    ]) {
      const [from, to] = [fileName, plain].map((name) => JSON.stringify(before + name + after).slice(1, -1));
      await tx.$executeRaw`
        UPDATE "Match" SET record = replace(record, ${from}, ${to})
        WHERE id IN (
          SELECT m.id FROM "Match" m JOIN "Participant" p ON p.id = ANY(m.seats) WHERE p."submissionId" = ${id}
        ) AND strpos(record, ${from}) > 0`;
    }
  }
}
