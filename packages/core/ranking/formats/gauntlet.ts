import { placeByResults } from '../standings.ts';
import { batchOf, type Format, type TournamentPlan } from './format.ts';

/** Each team plays the references, and no other team. With more than two seats, the reference has all the others. */
export const gauntlet: Format = {
  seats: 'two or more',
  references: 'opponents',
  isBalanced: true,
  size: (plan) => plan.seeding.length * plan.references.length * matchesEach(plan),
  openings: (plan) => Math.ceil(matchesEach(plan) / plan.settings.seats),
  nextBatch(plan, { batches }) {
    if (batches.length > 0) return null;
    const { seeding, references, settings } = plan;
    const fixtures = references.flatMap((reference) =>
      seeding.map((entry) => ({
        entries: [entry, ...new Array(settings.seats - 1).fill(reference)],
        from: 0,
        count: matchesEach(plan),
      })),
    );
    return batchOf(1, fixtures);
  },
  place: ({ settings }, { results }) => placeByResults(results, settings, { haveMet: false }),
};

/** With more than two seats, it is rounded up so that a team has each seat equally often. */
function matchesEach({ settings: { seats, matchesPerPairing } }: TournamentPlan): number {
  return seats === 2 ? matchesPerPairing : seats * Math.ceil(matchesPerPairing / seats);
}
