import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { RequestQueue } from './request-queue.ts';

const request = (id, teamId, more) => ({
  kind: 'check',
  id,
  teamId,
  worstMs: 1000,
  isStarted: false,
  holdsTournament: false,
  ...more,
});
const ids = (requests) => requests.map(({ id }) => id);

test("a team's next request goes behind those who came in the meantime", () => {
  const line = new RequestQueue();
  const [a1, a2, b, c] = [1, 1, 2, 3].map((team, index) => request(index + 1, team, { kind: 'request' }));
  expect(ids(line.admit([a1, a2, b, c], null))).toEqual([1, 3, 4]);
  expect(ids(line.admit([a2, b, c], null))).toEqual([3, 4, 2]);
  expect([b, c, a2, request(5, 4)].map((each) => line.placeOf({ ...each, attempts: 0 }))).toEqual([
    1, 2, 3, 4,
  ]);
});

test("a team's newest upload is checked first, and keeps the team's place", () => {
  const line = new RequestQueue();
  const [a1, b, a2, a3] = [request(1, 1), request(2, 2), request(3, 1), request(4, 1)];
  expect(ids(line.admit([a1, b], null))).toEqual([1, 2]);
  expect(ids(line.admit([a1, b, a2], null))).toEqual([3, 2]);
  expect(ids(line.admit([a1, b, { ...a2, isStarted: true }, a3], null))).toEqual([3, 2]);
  expect(ids(line.admit([a1, b, a3], null))).toEqual([2, 4]);
});

test('a tournament waits neither for a replaced file nor for one that came after its start', () => {
  const waiting = [
    request(1, 1, { hasNewer: true }),
    request(2, 2, { hasNewer: true, holdsTournament: true }),
    request(3, 2),
  ];
  expect(ids(new RequestQueue().admit(waiting, null))).toEqual([2, 3]);
});

test('with no credit left, only a check that a tournament waits for goes ahead', () => {
  const waiting = [request(1, 1), request(2, 2, { holdsTournament: true })];
  expect(ids(new RequestQueue().admit(waiting, { judgedMs: 900, requestsMs: 101 }))).toEqual([2]);
  expect(ids(new RequestQueue().admit(waiting, { judgedMs: 900, requestsMs: 99 }))).toEqual([1, 2]);
});

test('however teams flood a tournament, they pass a tenth of the time by one request at most, and are served', async () => {
  const costs = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 30, maxLength: 60 });
  await fc.assert(
    fc.property(costs, fc.integer({ min: 1, max: 20 }), (costMs, teams) => {
      const line = new RequestQueue();
      const spent = { judgedMs: 0, requestsMs: 0 };
      let waiting = costMs.map((_, id) => request(id, id % teams));
      for (let round = 0; round < 2000 && waiting.length > 0; round++) {
        const admitted = line.admit(waiting, spent);
        for (const { id } of admitted) spent.requestsMs += costMs[id];
        waiting = waiting.filter((each) => !admitted.includes(each));
        expect(spent.requestsMs).toBeLessThanOrEqual(spent.judgedMs / 9 + 1000.001);
        spent.judgedMs += 500;
      }
      expect(waiting).toEqual([]);
    }),
  );
});

test("another contest's checks pass the share one at a time, and never take more than half", () => {
  const waiting = [
    request(1, 1, { contestId: 7 }),
    request(2, 2, { contestId: 8 }),
    request(3, 3, { contestId: 8 }),
  ];
  const admitted = (requestsMs) =>
    ids(new RequestQueue().admit(waiting, { judgedMs: 900, requestsMs, contestIds: [7] }));
  expect([admitted(1900), admitted(1901)]).toEqual([[2], []]);
});
