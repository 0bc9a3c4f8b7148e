import { placeByResults } from '../standings.ts';
import { drawOf, type Field, type Format } from './format.ts';

/** Each team plays the references, and no other team. With more than two seats, the reference has all the others. */
export const gauntlet: Format = {
  seats: 'two or more',
  references: 'opponents',
  isBalanced: true,
  size: (field) => field.seeding.length * field.references.length * matchesEach(field),
  openings: (field) => Math.ceil(matchesEach(field) / (field.settings.seats ?? 2)),
  nextDraw(field, { draws }) {
    if (draws.length > 0) return null;
    const { seeding, references, settings } = field;
    const fixtures = references.flatMap((reference) =>
      seeding.map((entry) => ({
        entries: [entry, ...new Array((settings.seats ?? 2) - 1).fill(reference)],
        from: 0,
        count: matchesEach(field),
      })),
    );
    return drawOf(1, fixtures);
  },
  place: ({ settings }, { results }) => placeByResults(results, settings, { haveMet: false }),
};

/** With more than two seats, it is rounded up so that a team has each seat equally often. */
function matchesEach({ settings: { seats = 2, matchesPerPairing } }: Field): number {
  return seats === 2 ? matchesPerPairing : seats * Math.ceil(matchesPerPairing / seats);
}
