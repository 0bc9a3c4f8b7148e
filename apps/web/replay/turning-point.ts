/** The turn from which the last leader stayed ahead, if the other had led before. `readings` has a pair a turn. */
export function turningPoint(readings: readonly (readonly (number | null)[])[]): number | null {
  const leads = readings.map(([first, second]) =>
    first === null || second === null ? 0 : Math.sign(first - second),
  );
  const final = leads.findLast((lead) => lead !== 0);
  const lastBehind = final === undefined ? -1 : leads.lastIndexOf(-final);
  return lastBehind < 0 ? null : leads.indexOf(final ?? 0, lastBehind);
}
