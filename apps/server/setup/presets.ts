import { Temporal } from 'temporal-polyfill';
import { message, writeIn } from '#api/messages/message.ts';
import type { NewStage, PresetChoice } from '#api/stages.ts';
import { WEEKEND } from '#api/weekend.ts';
import { seatsOf } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { BEST_POINTS } from '#core/ranking/points.ts';
import type { Transaction } from '#store/database.ts';
import { gameOf, type WholeContest } from '../contests/contests.ts';
import { parseTime } from '../contests/time.ts';
import type { Call } from '../http/call.ts';
import { addStage, removeStage } from './stages.ts';

/** A stage that has been run stays as it is, with its results, and so does the stage that it takes its teams from. */
export async function applyPreset(
  tx: Transaction,
  call: Call<PresetChoice>,
  contest: WholeContest,
): Promise<void> {
  const runs = await tx.tournament.findMany({ where: { contestId: contest.id }, select: { stageId: true } });
  const kept = new Set<number | null>(runs.map(({ stageId }) => stageId));
  for (const id of kept) kept.add(contest.stages.find((stage) => stage.id === id)?.fromId ?? null);
  const dropped = contest.stages.filter(({ id }) => !kept.has(id));
  await tx.stage.updateMany({
    where: { id: { in: dropped.map(({ id }) => id) } },
    data: { fromId: null, top: null },
  });
  for (const stage of dropped) await removeStage(tx, call, stage);
  // A sealed contest stays sealed: the stages that now give the points take the seal over.
  const isSealed = contest.stages.some(({ sealed }) => sealed);
  for (const stage of stagesOf(call, contest))
    if (!contest.stages.some(({ id, key }) => kept.has(id) && key === stage.key))
      await addStage(tx, call, contest.id, { ...stage, sealed: isSealed && stage.weight !== 0 });
}

function stagesOf(call: Call<PresetChoice>, contest: WholeContest): NewStage[] {
  const { preset, weeks, startsAt, top, language } = call.body;
  switch (preset) {
    case 'hackathon':
      return [...WEEKEND];
    case 'league': {
      const { timeZone } = contest;
      const first =
        startsAt &&
        Temporal.Instant.from(parseTime(startsAt, timeZone).toISOString()).toZonedDateTimeISO(timeZone);
      return Array.from({ length: weeks }, (_, week) => ({
        key: `week-${week + 1}`,
        name: writeIn(language, message('stage-name.week', { number: week + 1 })),
        format: 'round-robin',
        // The usual formula would make a week with a clear winner worth more than a close one.
        settings: { topPoints: BEST_POINTS },
        // Weeks are added on the local clock, so the hour stays the same when summer time begins or ends.
        startsAt: first ? first.add({ weeks: week }).toInstant().toString() : null,
      }));
    }
    case 'cup': {
      const isReduced = settingsOf(contest).seats > 2 && seatsOf(gameOf(call, contest).game).min <= 2;
      return [
        { key: 'groups', name: writeIn(language, message('stage-name.groups')), format: 'round-robin' },
        {
          key: 'cup',
          name: writeIn(language, message('stage-name.cup')),
          format: 'knockout',
          from: { stage: 'groups', top },
          settings: isReduced ? { seats: 2 } : {},
        },
      ];
    }
  }
}
