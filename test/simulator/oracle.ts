// Standings and points, worked out from match records by the manual's rules. It uses none of Joute's own code.

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const mean = (numbers) => (numbers.length === 0 ? undefined : sum(numbers) / numbers.length);
/** Sums of the same scores in another order may differ in their last digits. */
const rounded = (number) => Math.round(number * 1e6) / 1e6;

/** A seat's part in a match. `match.teams` names each seat, and the rest is its record. */
function seatsIn({ teams, winner, ranks = teams.map((_, seat) => (winner === 1 - seat ? 2 : 1)), scores }) {
  return teams.map((team, seat) => {
    const level = ranks.filter((rank) => rank === ranks[seat]).length;
    const isDraw = ranks[seat] === 1 && teams.length > 1;
    return {
      team,
      rank: ranks[seat],
      place: ranks[seat] + (level - 1) / 2,
      score: scores?.[seat],
      outcome: winner === seat ? 'wins' : isDraw ? 'draws' : 'losses',
    };
  });
}

const among = (matches, ...teams) =>
  matches.filter((match) => teams.every((team) => match.teams.includes(team)));

function figuresOf(matches, team) {
  const own = matches.flatMap(seatsIn).filter((seat) => seat.team === team);
  const count = (outcome) => own.filter((seat) => seat.outcome === outcome).length;
  return {
    wins: count('wins'),
    draws: count('draws'),
    losses: count('losses'),
    score: mean(own.flatMap(({ score }) => score ?? [])),
    place: mean(own.map(({ place }) => place)),
  };
}

/** How often one team's seats finished ahead of another's, and level with them. */
function versus(matches, team, rival) {
  const gaps = among(matches, team, rival).flatMap((match) => {
    const of = (name) => seatsIn(match).filter((seat) => seat.team === name);
    return of(team).flatMap((own) => of(rival).map((other) => other.rank - own.rank));
  });
  return { ahead: gaps.filter((gap) => gap > 0).length, level: gaps.filter((gap) => gap === 0).length };
}

/** 1 if the team won its pairing with that rival, 0 if they are level, and -1 if it lost. */
function lead(matches, team, rival, { rankedBy, seats }) {
  const own = among(matches, team, rival);
  if (rankedBy === 'score' && seats === 2)
    return Math.sign(rounded((figuresOf(own, team).score ?? 0) - (figuresOf(own, rival).score ?? 0)));
  return Math.sign(versus(own, team, rival).ahead - versus(own, rival, team).ahead);
}

function byResults(matches, names, { rankedBy, drawWorth, format }) {
  const worth = (played, team) => {
    const { wins, draws } = figuresOf(played, team);
    return rounded(wins + drawWorth * draws);
  };
  return (team) => {
    const { wins, losses, score, place } = figuresOf(matches, team);
    if (rankedBy === 'score') return [rounded(score ?? -Infinity)];
    if (rankedBy === 'place') return [-rounded(place ?? Infinity), wins];
    const tied =
      format === 'gauntlet' ? [] : names.filter((each) => worth(matches, each) === worth(matches, team));
    const theirs = matches.filter((match) => match.teams.every((each) => tied.includes(each)));
    return [worth(matches, team), worth(theirs, team), -losses];
  };
}

function bySwiss(matches, names, terms) {
  const rounds = [...Map.groupBy(matches, ({ round }) => round).values()];
  const opponentIn = (round, team) => among(round, team)[0]?.teams.find((each) => each !== team);
  const pointsOf = (team) =>
    sum(
      rounds.map((round) =>
        opponentIn(round, team) ? (1 + lead(round, team, opponentIn(round, team), terms)) / 2 : 1,
      ),
    );
  const points = new Map(names.map((team) => [team, pointsOf(team)]));
  return (team) => {
    const { wins, draws, losses, score } = figuresOf(matches, team);
    const result = terms.rankedBy === 'score' ? score : (wins + draws / 2) / (wins + draws + losses);
    return [
      points.get(team),
      sum(rounds.map((round) => points.get(opponentIn(round, team) ?? team))),
      rounded(result || 0),
    ];
  };
}

/** A team lasts until the last round that it played. Only the final needs its result, or the seeds if it was level. */
function byKnockout(matches, _names, terms) {
  const last = Math.max(...matches.map(({ round }) => round));
  const finalists = matches.find(({ round }) => round === last).teams;
  const margin = lead(matches, finalists[0], finalists[1], terms);
  const [champion] =
    margin === 0
      ? finalists.toSorted((a, b) => terms.seedOf(a) - terms.seedOf(b))
      : margin > 0
        ? finalists
        : finalists.toReversed();
  return (team) => [Math.max(...among(matches, team).map(({ round }) => round)) + Number(team === champion)];
}

/** A fit is too delicate to redo digit for digit. The published ratings must predict each team's own wins. */
export function ratingErrors(matches, standings) {
  const rated = standings.filter(({ rating }) => rating !== undefined);
  const strengthOf = ({ rating }) => 10 ** ((rating - 1500) / 400);
  const surplus = rated.map((row) =>
    sum(
      rated
        .filter((other) => other !== row)
        .map((other) => {
          const [own, theirs] = [
            versus(matches, row.team, other.team),
            versus(matches, other.team, row.team),
          ];
          const chance = strengthOf(row) / (strengthOf(row) + strengthOf(other));
          return own.ahead + own.level / 2 - chance * (own.ahead + own.level + theirs.ahead);
        }),
    ),
  );
  // Each entry is also given half a win and half a loss against an average one, which can move it by less than one win.
  const isOff = (_, index) => Math.abs(surplus[index]) >= 1;
  // Where a disqualified team's matches stand, it has a strength that is not published.
  const hasMetUnrated = ({ team }) =>
    standings.some((other) => other.disqualified && among(matches, team, other.team).length > 0);
  return rated
    .filter(isOff)
    .filter((row) => !hasMetUnrated(row))
    .map(({ team }) => team);
}

const MERITS = {
  'round-robin': byResults,
  gauntlet: byResults,
  swiss: bySwiss,
  knockout: byKnockout,
  rated: (_matches, _names, terms) => (team) => [terms.ratingOf(team)],
};

function isAhead(own, other) {
  const first = own.findIndex((merit, at) => merit !== other[at]);
  return first >= 0 && own[first] > other[first];
}

/** The matches that count for the teams that are not disqualified. */
export function countedMatches(matches, { format, seats, teams, disqualified }) {
  if (format === 'swiss' || format === 'knockout') return matches;
  const left = matches.filter((match) => !match.teams.some((team) => disqualified.includes(team)));
  const isLeftIdle = (team) =>
    !disqualified.includes(team) && among(matches, team).length > 0 && among(left, team).length === 0;
  return (seats > 2 || format === 'rated') && teams.some(isLeftIdle) ? matches : left;
}

function pointsOf(team, rows, matches, terms) {
  const { format, seats, rankedBy, settings } = terms;
  const { rank } = rows.get(team);
  if (settings.pointsByReference && (format === 'round-robin' || format === 'gauntlet')) {
    const beats = ({ name }) =>
      seats === 1
        ? rounded(figuresOf(matches, team).score) > rounded(figuresOf(matches, name).score)
        : lead(matches, team, name, terms) > 0;
    return Math.max(0, ...settings.pointsByReference.filter(beats).map(({ points }) => points));
  }
  if (settings.pointsByRank) return settings.pointsByRank[rank - 1] ?? settings.pointsByRank.at(-1);
  const { wins, draws, losses } = rows.get(terms.listedFirst);
  const isEarned = format === 'round-robin' && rankedBy === 'wins' && !settings.topPoints;
  const top = isEarned
    ? Math.max(1, Math.ceil((8 * wins) / (wins + draws + losses) || 0))
    : (settings.topPoints ?? 8);
  return Math.max(1, Math.round((top * (rows.size - rank + 1)) / rows.size));
}

/**
 * Each team's row, by its name. `terms.teams` are all that were entered, and `terms.references` the other players.
 * Until a tournament has finished, its rows have only their figures.
 */
export function expectedRows(all, terms) {
  const { teams, references, disqualified, isFinished, isFinal } = terms;
  const matches = countedMatches(all, terms);
  const ranked = teams.filter((team) => !disqualified.includes(team));
  const rows = new Map(ranked.map((team) => [team, figuresOf(matches, team)]));
  if (isFinished) {
    const isByRounds = terms.format === 'swiss' || terms.format === 'knockout';
    const meritsOf = MERITS[terms.format](matches, isByRounds ? teams : [...ranked, ...references], terms);
    const merits = new Map(ranked.map((team) => [team, meritsOf(team)]));
    for (const [team, row] of rows)
      row.rank = 1 + ranked.filter((other) => isAhead(merits.get(other), merits.get(team))).length;
    for (const [team, row] of rows) row.points = isFinal ? pointsOf(team, rows, matches, terms) : undefined;
  }
  for (const team of disqualified) rows.set(team, { ...figuresOf(all, team), rank: null, points: undefined });
  return rows;
}

/** A team's own deadline only ever gives it more time. Times are as the API writes them, or `null`. */
export const deadlineOf = (usual, own) => (usual !== null && own !== null && own > usual ? own : usual);

/** The id of the upload that plays, of those that a team had when a stage with that deadline started. */
export function expectedEntry(uploads, deadline, own) {
  const closesAt = deadlineOf(deadline, own);
  return uploads.findLast(
    ({ isAccepted, isCollected, receivedAt }) =>
      isAccepted && (isCollected || closesAt === null || receivedAt < closesAt),
  )?.id;
}

/** `earned` is the team's weighted points. */
export function expectedTotal(earned, { disqualified, adjustments }) {
  return disqualified ? 0 : rounded(earned + sum(adjustments.map(({ points }) => points))) + 0;
}
