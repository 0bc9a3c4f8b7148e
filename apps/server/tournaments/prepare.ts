import type { MessageKey } from '#api/messages/message.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { isRanked } from '#core/ranking/standings.ts';
import { type Qualification, topTeams } from '#core/ranking/terms.ts';
import { type Database, withContestLock } from '#store/database.ts';
import { COMPETING, type Entry, findPinnedEntries } from '#store/entries.ts';
import { teamsToConfirm } from './confirmation.ts';
import { chooseLineup, findObstacle, teamsAwaited } from './lineup.ts';
import { readSnapshot } from './scoreboard.ts';
import { findSource } from './source.ts';
import { listTournaments, planOfTournament, type Tournament } from './tournaments.ts';

/** Pins the entries once they are checked and confirmed, and any stage that it follows is over. It is then running. */
export async function prepareTournament(
  db: Database,
  tournament: Tournament,
  game: LoadedGame | undefined,
): Promise<void> {
  const { id, contestId, seriesId, terms } = tournament;
  const where = { id: seriesId, status: 'preparing' } as const;
  const cancel = async (reason: MessageKey): Promise<void> =>
    void (await db.series.updateMany({ where, data: { status: 'cancelled', reason } }));
  const source = terms.from && findSource(await listTournaments(db, { contestId }), terms.from.kind);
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
  const plan = planOfTournament({ ...tournament, qualification: qualification ?? null }, lineup);
  const obstacle =
    game === undefined ? 'cancelled.no-game' : findObstacle(lineup, plan, settings, tournament.isFinal);
  if (obstacle !== null) return cancel(obstacle);

  // Under the lock, a team is either deleted or entered, and never both.
  await withContestLock(db, contestId, async (tx) => {
    const { count } = await tx.series.updateMany({
      where,
      data: { status: 'running', matchesTotal: FORMATS[terms.format].size(plan, []) },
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
  const { view, tournament } = await readSnapshot(db, id);
  const order = view.standings.filter(isRanked).map(({ teamId }) => teamId);
  const absent = order.filter((teamId) => !entries.some((entry) => entry.teamId === teamId));
  const qualified = topTeams(view.standings, top, absent).map(({ teamId }) => teamId);
  const considered = qualified.length < top ? order : order.slice(0, order.indexOf(qualified[top - 1]));
  return {
    tournament: id,
    revision: tournament.revision,
    qualified,
    passedOver: considered.filter((teamId) => absent.includes(teamId)),
    disqualified: view.standings.flatMap(({ teamId, disqualified }) => (disqualified ? teamId : [])),
  };
}
