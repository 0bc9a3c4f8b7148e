// A match in words and drawings.
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { PASS } from '#core/game/progress.ts';
import { faultsOf, type MatchRecord } from '#core/match/record.ts';
import { type Play, replayRecord } from '#core/match/replay.ts';
import { counted, told } from '../language.ts';

export function indent(text: string, margin = '    '): string {
  return text.trimEnd().replace(/^/gm, margin);
}

export function describeEnding({ game }: LoadedGame, record: MatchRecord): string {
  const { players, winner, reason, moves, ranks, scores, passes = [] } = record;
  const turns =
    record.format === 1 ? moves.length : record.settings.maxTurns - replayRecord(game, record).last.turnsLeft;
  const skipped =
    passes.length > 0 && `${counted(passes.length, 'turn')} skipped, the first for ${passes[0]}`;
  const figures = players.map(
    (_, seat) => `${ranks?.[seat]}. ${playerIn(record, seat)}${scores ? `, score ${scores[seat]}` : ''}`,
  );
  const notes = [
    ranks && players.length > 1 && figures.toSorted().join('; '),
    ...faultsOf(record)
      .filter(({ decision }) => decision >= 0)
      .map(({ seat, reason, detail }) =>
        ranks ? `${playerIn(record, seat)}, ${told(reason)}: ${told(detail)}` : told(detail),
      ),
    skipped && told(skipped),
  ].flatMap((note) => (note ? [indent(note)] : []));
  const won = winner === null ? 'draw' : `${players[winner]} wins as player ${winner}`;
  const result = players.length === 1 && scores ? `${players[0]} scores ${scores[0]}` : won;
  return [`${told(result)} (${told(reason)}) ${told('after')} ${counted(turns, 'turn')}`, ...notes].join(
    '\n',
  );
}

function playerIn({ players }: MatchRecord, seat: number): string {
  return `${players[seat]} (${told('player')} ${seat})`;
}

/** A page for the start and for each turn: the moves and their logs, under the board if one is wanted. */
export function narrate({ game, artist }: LoadedGame, record: MatchRecord, withBoard: boolean): string[] {
  const { steps, turns } = replayRecord(game, record);
  const { players, cpuMs, logs, passes = [] } = record;
  const reasons = [...passes];

  const caption = ({ seat, move, decision }: Play, turn: number): string => {
    const played =
      move === undefined
        ? 'makes a fault'
        : move === PASS && reasons.length > 0
          ? `loses its turn for ${reasons.shift()}`
          : `plays ${move}`;
    const time = decision < 0 ? told('given opening') : `${cpuMs[decision]?.toFixed(1)} ms`;
    const log = logs[decision] ? `\n${indent(logs[decision], '  | ')}` : '';
    return `${told(`Turn ${turn + 1}:`)} ${playerIn(record, seat)} ${told(played)} (${time})${log}`;
  };
  const captions = [
    players.map((_, seat) => playerIn(record, seat)).join(` ${told('against')} `),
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
    withBoard ? `${told(artist.text(steps[turn].position, record.settings.rules))}\n${text}\n` : text,
  );
}
