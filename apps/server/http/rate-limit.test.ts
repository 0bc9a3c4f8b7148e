import { once } from 'node:events';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '#core/limits.ts';
import { limitAddresses } from './rate-limit.ts';

test("a visitor who uses up the room's limit shuts out no team or organizer that is at work", async () => {
  const callers = {
    a: { team: { id: 1 } },
    b: { team: { id: 2 } },
    teacher: { organizer: { link: 'abc' }, team: null },
  };
  const server = express()
    .use(limitAddresses(5), (request, response) => {
      response.locals.caller = callers[request.headers.authorization] ?? { team: null };
      response.end();
    })
    .use((error, _request, response, _next) => response.sendStatus(error.status))
    .listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  async function statuses(tokens) {
    const answers = [];
    for (const authorization of tokens)
      answers.push(await fetch(`http://127.0.0.1:${server.address().port}`, { headers: { authorization } }));
    return answers.map(({ status }) => status);
  }

  const everyone = ['a', 'b', 'teacher', 'visitor', 'forged'];
  expect(await statuses(everyone)).toEqual([200, 200, 200, 200, 200]);
  expect(await statuses(everyone)).toEqual([200, 200, 200, 429, 429]);
  await statuses(new Array(LIMITS.requestsPerTeamPerMinute).fill('a'));
  expect(await statuses(everyone)).toEqual([429, 200, 200, 429, 429]);
});
