import { statusByHand } from '#core/match/friendly.ts';
import { type MatchRecord, settingsOfRecord, withBudget } from '#core/match/record.ts';
import { planOfRecord, Scoresheet } from '#core/match/scoresheet.ts';
import { type ContestSettings, type MatchSettings, moveMsOf } from '#core/match/settings.ts';
import { entryName } from '#core/text/text.ts';
import { readPublished } from '#games/starter.ts';
import { admitOrExplain } from '#sandbox/check.ts';
import { compileStrategy, type Strategy } from '#sandbox/compile.ts';
import { consult } from '#sandbox/consult.ts';
import { houseStrategy } from '#sandbox/house.ts';
import type { Contender } from '#sandbox/player.ts';
import { boundsOf } from '#sandbox/project/bounds.ts';
import { uploadedStrategy } from '#sandbox/uploads.ts';
import type { MatchResult } from '#store/results.ts';
import { storedUpload } from '#store/sources.ts';
import {
  type Claim,
  type ClaimedMatch,
  type ClaimedSeat,
  type ClaimedSubmission,
  planOfClaim,
} from '#store/tasks.ts';
import type { TaskContext } from './context.ts';
import { answerExercises } from './exercises.ts';

/** Plays a match as far as it can go without a person. */
export async function playMatch(context: TaskContext, match: ClaimedMatch): Promise<MatchResult> {
  const { sandbox, game, claim, beforeDecision } = context;
  const { purpose, seats } = match;
  const sofar: MatchRecord | null = JSON.parse(match.record ?? 'null');
  if (sofar !== null && (purpose === 'advice' || purpose === 'human')) return playTurn(context, match, sofar);

  const strategies = await Promise.all(seats.map((seat) => strategyIn(context, seat)));
  const refusal = strategies.find((strategy) => typeof strategy === 'string');
  if (refusal !== undefined) return { status: 'refused', record: sofar as MatchRecord, message: refusal };

  const contenders = strategies.map((strategy, seat) => ({
    name: sofar?.players[seat] ?? seats[seat].team,
    strategy,
    shownMoveMs:
      claim.kind === 'practice' ? game.game.house[String(seats[seat].house)]?.practiceMs : undefined,
  }));
  const plan =
    sofar === null
      ? planOfClaim({ ...claim, subject: match })
      : { ...planOfRecord(sofar), settings: settingsFor(sofar, claim) };
  const record = await sandbox.play(game, contenders as Contender[], { ...plan, beforeDecision });
  // The draft goes with this task, so it is asked now.
  if (purpose === 'try') await answerExercises(context, async () => strategies[match.ownSeat] as Strategy);
  return { status: 'finished', record };
}

/** A friendly has settings of its own, in its record. The time for each language is the contest's. */
function settingsFor(record: MatchRecord, claim: Claim): MatchSettings {
  return { ...settingsOfRecord(record), languageMoveMs: claim.settings.languageMoveMs };
}

/** Other people's requests wait behind this one, so it leaves the rest to a new task after this long. */
const TURN_MS = 1000;

/** Asks for one decision of advice, or for the strategies' decisions up to the person's next turn. */
async function playTurn(context: TaskContext, match: ClaimedMatch, sofar: MatchRecord): Promise<MatchResult> {
  const { sandbox, game, claim, beforeDecision } = context;
  const settings = settingsFor(sofar, claim);
  const sheet = Scoresheet.resume(game.game, sofar);
  const isAdvice = match.purpose === 'advice';
  for (let spentMs = 0, record = sofar; ; ) {
    const startedAt = performance.now();
    const seat = isAdvice ? match.ownSeat : Number(sheet.toMove);
    const strategy = (await strategyIn(context, match.seats[seat])) as Strategy;
    // House strategies keep nothing between decisions.
    const options = { recalls: match.seats[seat].house === null, settings, beforeDecision };
    const { decision, forgotten } = await consult(
      sandbox,
      game,
      { name: '', strategy },
      record,
      seat,
      options,
    );
    sheet.enter(decision, seat);
    record = withBudget(
      { ...sheet.toRecord(), budgets: record.budgets },
      seat,
      moveMsOf(settings, strategy.language),
    );
    spentMs += performance.now() - startedAt;
    const status = isAdvice ? 'finished' : statusByHand(sheet.toMove, match.ownSeat);
    if (status !== 'waiting' || spentMs > TURN_MS) return { status, record, forgotten };
  }
}

export function submittedStrategy(
  { db, games }: Pick<TaskContext, 'db' | 'games'>,
  settings: ContestSettings,
  submission: ClaimedSubmission,
): Promise<Strategy> {
  return uploadedStrategy(storedUpload(db, submission), settings, () => readPublished(games.values()));
}

/** A draft has passed no check, so it may give the reason for its refusal instead. */
async function strategyIn(
  { db, games, game, claim: { draft, draftExtension, settings } }: TaskContext,
  { submission, house, teamNumber }: ClaimedSeat,
): Promise<Strategy | string> {
  if (submission !== null) return submittedStrategy({ db, games }, settings, submission);
  if (house !== null) return houseStrategy(game, house);
  if (draft === null) throw new Error("A worker cannot play a person's seat");
  const published = await readPublished(games.values());
  return admitOrExplain(
    compileStrategy(
      { fileName: entryName(Number(teamNumber)) + draftExtension, bytes: draft },
      boundsOf(settings),
      published,
    ),
    settings,
  );
}
