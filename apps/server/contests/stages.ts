import { type StageSettings, stageSettings } from '#api/settings.ts';
import type { StageView } from '#api/stages.ts';
import type { Game } from '#core/game/game.ts';
import type { ContestSettings } from '#core/match/settings.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { EDITION, type FormatChoice } from '#core/ranking/formats/format.ts';
import type { FormatName } from '#core/ranking/stages.ts';
import type { Contest, Stage } from '#store/database.ts';
import { httpError } from '../http/errors.ts';
import { makeContestSettings } from './settings.ts';

export function viewStage(stage: Stage, stages: readonly Stage[]): StageView {
  const { key, name, rounds, matches, fromId, top, weight, sealed, startsAt, deadline } = stage;
  const source = stages.find(({ id }) => id === fromId);
  return {
    key,
    name,
    format: formatChoiceOf(stage).format,
    rounds,
    matches,
    from: source === undefined ? null : { stage: source.key, top: Number(top) },
    weight,
    sealed,
    startsAt: startsAt?.toISOString() ?? null,
    deadline: deadline?.toISOString() ?? null,
    settings: ownSettingsOf(stage),
  };
}

/** The stage that a request's body or query names. */
export function stageCalled(stages: readonly Stage[], key: string): Stage {
  const stage = stages.find((each) => each.key === key);
  if (stage === undefined) throw httpError(400, 'invalid-request.stage', { key });
  return stage;
}

/** The stages whose results change the points: those with a weight, and those that feed them, however far back. */
export function stagesForPoints<Each extends Stage>(stages: readonly Each[]): Each[] {
  const ids = new Set<number | null>(stages.filter(({ weight }) => weight > 0).map(({ id }) => id));
  // The loop also visits the ids that are added while it runs.
  for (const id of ids) ids.add(stages.find((stage) => stage.id === id)?.fromId ?? null);
  return stages.filter(({ id }) => ids.has(id));
}

export function formatChoiceOf({ format, rounds, matches }: Stage): FormatChoice {
  return {
    format: format as FormatName,
    edition: EDITION,
    rounds: rounds ?? undefined,
    matches: matches ?? undefined,
  };
}

/** Those in which a stage differs from its contest. */
export function ownSettingsOf({ settings }: Stage): StageSettings {
  return stageSettings.parse(settings);
}

/** The contest's settings, with the stage's own in their place. Throws if they cannot be played. */
export function settingsOfStage(game: Game, contest: Contest, stage: Stage): ContestSettings {
  const own = ownSettingsOf(stage);
  return Object.keys(own).length === 0
    ? settingsOf(contest)
    : // A stage's own points by rank also replace the contest's points by reference.
      makeContestSettings(
        game,
        { ...(own.pointsByRank && { pointsByReference: null }), ...own },
        settingsOf(contest),
      );
}
