// The sentences of a report, for the site and the kit alike.
import type { Finding, Share } from '#core/report/finding.ts';
import type { Mistake } from '#core/report/mistake.ts';
import { isWinInOne } from '#core/report/mistakes.ts';
import { message } from './message.ts';
import type { Message } from './words.ts';

export function sayFinding(finding: Finding<unknown>): Message {
  switch (finding.kind) {
    case 'fault':
      return sayFault(finding);
    case 'openings':
      return message('finding.openings', { ...finding.losses, ...asOther(finding.otherwise) });
    case 'seat':
      return message('finding.seat', {
        seat: finding.seat,
        ...finding.losses,
        ...asOther(finding.otherwise),
      });
    case 'mistake': {
      const { example, found, isFromOpenings } = finding;
      const studied = found.of === 1 ? message('coached.one') : message('coached.several', { ...found });
      const where = [isFromOpenings ? message('coached.openings', { studied: [studied] }) : studied];
      return message(`finding.${isWinInOne(example) ? 'win-in-one' : example.kind}`, {
        where,
        ...movesOf(example),
      });
    }
    case 'measure':
      return message('finding.measure', { ...finding.losses, text: finding.advice });
    case 'turn-limit':
      return message('finding.turn-limit', { ...finding.draws });
    case 'ending':
      return message('finding.ending', { text: finding.ending, ...finding.losses, ...asOther(finding.wins) });
    case 'opponent':
      return finding.ownVersion === undefined
        ? message('finding.opponent', { opponent: finding.opponent, ...finding.losses })
        : message('finding.own-version', { version: finding.ownVersion, ...finding.losses });
    case 'losses':
      return message('finding.losses', { ...finding.losses });
    case 'time-unused':
      return message('finding.time-unused', { ms: finding.ms, budget: finding.budgetMs, ...finding.losses });
    case 'time-short':
      return message('finding.time-short', { ms: finding.ms, budget: finding.budgetMs, ...finding.close });
  }
}

export function sayMistake(mistake: Mistake): Message {
  const { kind, within } = mistake;
  const moves = movesOf(mistake);
  if (kind === 'drop') return message('mistake.drop', moves);
  if (kind === 'allowed-loss')
    return message(within === 1 ? 'mistake.loss-in-one' : 'mistake.allowed-loss', moves);
  return message(within === 1 ? 'mistake.win-in-one' : 'mistake.missed-win', moves);
}

function sayFault({ reason, place, only, faults }: Extract<Finding<unknown>, { kind: 'fault' }>): Message {
  const what = [
    place === null ? message(`fault.${reason ?? 'several'}`) : message('fault.line', { ...place }),
  ];
  if (typeof only === 'number') return message('finding.fault-seat', { what, seat: only, ...faults });
  if (only !== null) return message(`finding.fault-${only}`, { what, ...faults });
  const remedy = [message(`remedy.${reason ?? 'crash'}`)];
  return faults.of === 1
    ? message('finding.fault-once', { what, remedy })
    : message('finding.fault', { what, remedy, ...faults });
}

function movesOf({ turn, played, better }: Mistake): { turn: number; played: string; better: string } {
  return { turn: turn + 1, played, better };
}

function asOther({ count, of }: Share): { otherCount: number; otherOf: number } {
  return { otherCount: count, otherOf: of };
}
