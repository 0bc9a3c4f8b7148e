import type { MessageKey } from '#api/messages/message.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { isRanked } from '#core/ranking/standings.ts';
import { type Qualification, topTeams } from '#core/ranking/terms.ts';
import { type Database, withContestLock } from '#store/database.ts';
import { COMPETING, type Entry, findPinnedEntries } from '#store/entries.ts';
import { settingsOf } from '../contests/settings.ts';
import { teamsToConfirm } from './confirmation.ts';
import { chooseLineup, findObstacle, teamsAwaited } from './lineup.ts';
import { readSnapshot } from './scoreboard.ts';
import { findSource } from './source.ts';
import { fieldOf, type Tournament } from './tournaments.ts';

/** Pins the entries once they are checked and confirmed, and any stage that it follows is over. It is then running. */
export async function prepareTournament(
  db: Database,
  tournament: Tournament,
  siblings: readonly Tournament[],
  game: LoadedGame | undefined,
): Promise<void> {
  const { id, contestId, seriesId, terms } = tournament;
  const where = { id: seriesId, status: 'preparing' } as const;
  const cancel = async (reason: MessageKey): Promise<void> =>
    void (await db.series.updateMany({ where, data: { status: 'cancelled', reason } }));
  const source = terms.from && findSource(siblings, terms.from.kind);
  if (source === 'no-source') return cancel(source);
  const entries = await findPinnedEntries(db, tournament);
  if (typeof source === 'string' || (await teamsAwaited(db, entries)).length > 0) return;
  if ((await teamsToConfirm(db, tournament, entries)).length > 0) return;

  const qualification = source && (await qualify(db, source, Number(terms.from?.top), entries));
  const lineup = await chooseLineup(db, entries, {
    format: terms.format,
    game,
    admit: (teams) => teams.filter(({ teamId }) => qualification?.qualified.includes(Number(teamId)) ?? true),
  });
  const settings = settingsOf(tournament);
  const field = fieldOf({ ...tournament, qualification: qualification ?? null }, lineup);
  const obstacle = findObstacle(lineup, field, settings, tournament.isFinal);
  if (obstacle !== null || game === undefined) return cancel(obstacle ?? 'cancelled.no-game');

  const format = FORMATS[terms.format];
  // Under the lock, a team is either deleted or entered, and never both.
  await withContestLock(db, contestId, async (tx) => {
    const { count } = await tx.series.updateMany({
      where,
      data: {
        status: 'running',
        matchesTotal: format.size(field, []),
        mayGrow: format.extraOpenings !== undefined,
      },
    });
    if (count === 0) return;
    const withdrawn = await tx.team.findMany({
      where: { contestId, NOT: COMPETING, id: { notIn: entries.map(({ teamId }) => teamId) } },
    });
    await tx.tournament.update({
      where: { id },
      data: { withdrawnTeamIds: withdrawn.map((team) => team.id), qualification },
    });
    await tx.participant.createMany({
      data: lineup.map(({ teamId, submissionId, name }) =>
        teamId === null
          ? { kind: 'house', house: name, seriesId }
          : { kind: 'upload', teamId, submissionId, seriesId },
      ),
    });
  });
}

async function qualify(
  db: Database,
  { id }: Tournament,
  top: number,
  entries: readonly Entry[],
): Promise<Qualification> {
  const { view, teams, tournament } = await readSnapshot(db, id);
  const ids = new Map(teams.map((team) => [team.name, team.id]));
  const idOf = (name: string): number => Number(ids.get(name));
  const canPlay = (name: string): boolean => entries.some(({ teamId }) => teamId === idOf(name));
  const qualified = topTeams(view.standings, top, canPlay);
  const order = view.standings.filter(isRanked).map(({ team }) => team);
  const considered = qualified.length < top ? order : order.slice(0, order.indexOf(qualified[top - 1]));
  return {
    tournament: id,
    revision: tournament.revision,
    qualified: qualified.map(idOf),
    passedOver: considered.filter((name) => !canPlay(name)).map(idOf),
    disqualified: view.standings.flatMap(({ team, disqualified }) => (disqualified ? idOf(team) : [])),
  };
}
