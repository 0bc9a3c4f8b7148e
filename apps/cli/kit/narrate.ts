// A match in words and drawings.
import type { RuleSettings } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { PASS } from '#core/game/progress.ts';
import { nameOfFault } from '#core/match/faults.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { type Play, replayRecord } from '#core/match/replay.ts';
import type { Mistake } from '#core/report/mistake.ts';
import { t, translateText } from '../language.ts';

export function indent(text: string, margin = '    '): string {
  return text.trimEnd().replace(/^/gm, margin);
}

export function describeEnding({ game }: LoadedGame, record: MatchRecord): string {
  const { players, winner, moves, ranks, scores, passes = [] } = record;
  const turns =
    record.format === 1 ? moves.length : record.settings.maxTurns - replayRecord(game, record).last.turnsLeft;
  const skipped =
    passes.length > 0 &&
    t('{count, plural, one {# turn} other {# turns}} skipped, the first for {reason}', {
      count: passes.length,
      reason: translateText(passes[0]),
    });
  const figures = players.map(
    (_, seat) =>
      `${ranks?.[seat]}. ${playerIn(record, seat)}${scores ? t(', score {score}', { score: scores[seat] }) : ''}`,
  );
  const notes = [
    ranks && players.length > 1 && figures.toSorted().join('; '),
    ...faultsOf(record)
      .filter(({ decision }) => decision >= 0)
      .map(({ seat, reason, detail }) =>
        ranks
          ? `${playerIn(record, seat)}, ${translateText(nameOfFault({ reason, detail }))}: ${translateText(detail)}`
          : translateText(detail),
      ),
    skipped,
  ].flatMap((note) => (note ? [indent(note)] : []));
  const won =
    winner === null ? t('draw') : t('{name} wins as player {seat}', { name: players[winner], seat: winner });
  const result =
    players.length === 1 && scores ? t('{name} scores {score}', { name: players[0], score: scores[0] }) : won;
  return [
    `${result} (${translateText(nameOfFault(record))}) ${t('after {count, plural, one {# turn} other {# turns}}', { count: turns })}`,
    ...notes,
  ].join('\n');
}

/** The board before a mistake, as its seat saw it, over the two moves. */
export function drawMistake(
  { artist }: LoadedGame,
  { position, rules, seat, played, better }: Omit<Mistake, 'moves'> & { rules: RuleSettings },
): string {
  const board = translateText(artist.text(position as object, rules)).trimEnd();
  return `\n${board}\n${t('Player {seat} played: {played}   Better: {better}', { seat, played, better })}`;
}

function playerIn({ players }: MatchRecord, seat: number): string {
  return t('{name} (player {seat})', { name: players[seat], seat });
}

/** A page for the start and for each turn: the moves and their logs, under the board if one is wanted. */
export function narrate({ game, artist }: LoadedGame, record: MatchRecord, withBoard: boolean): string[] {
  const { steps, turns } = replayRecord(game, record);
  const { players, cpuMs, logs, passes = [] } = record;
  const reasons = [...passes];

  const caption = ({ seat, move, decision }: Play, turn: number): string => {
    const played =
      move === undefined
        ? t('makes a fault')
        : move === PASS && reasons.length > 0
          ? t('loses its turn for {reason}', { reason: translateText(String(reasons.shift())) })
          : t('plays {move}', { move });
    const time = decision < 0 ? t('given opening') : `${cpuMs[decision]?.toFixed(1)} ms`;
    const log = logs[decision] ? `\n${indent(logs[decision], '  | ')}` : '';
    return `${t('Turn {turn}:', { turn: turn + 1 })} ${playerIn(record, seat)} ${played} (${time})${log}`;
  };
  const captions = [
    players.map((_, seat) => playerIn(record, seat)).join(` ${t('against')} `),
    ...turns.map((plays, turn) => plays.map((play) => caption(play, turn)).join('\n')),
  ];
  // A fault that changed nothing on the board goes on the page before it.
  if (
    steps.length > 1 &&
    steps.at(-1)?.position === steps.at(-2)?.position &&
    turns.at(-1)?.every(({ fault }) => fault)
  )
    captions.push(captions.splice(-2).join('\n'));
  return captions.map((text, turn) =>
    withBoard
      ? `${translateText(artist.text(steps[turn].position, record.settings.rules))}\n${text}\n`
      : text,
  );
}
