import { expect, vi } from 'vitest';
import { send as sendTo } from '#api/client.ts';
import { expectAsDocumented } from './openapi.ts';
import { IDLER, runner, thinking } from './strategies.ts';

let contests = 0;

export function formOf(files, field = 'file') {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append(field, new File([content], name));
  return form;
}

export function referenceForm(name, source) {
  const form = formOf({ 'reference.ts': source });
  form.append('name', name);
  return form;
}

export const refusal = ({ status, body }) => [status, body.error?.code];

/** The HTTP API, as a script would use it. Calls are the organizer's unless given a token, or `null`. */
export function client(url, organizerToken) {
  async function call(method, path, { token = organizerToken, body, headers } = {}) {
    const response = await sendTo(url, `${method} ${path}`, {
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      body,
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('Content-Type')?.includes('json');
    const answer = {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(bytes) : String(bytes),
    };
    expectAsDocumented(method, path, answer);
    return answer;
  }
  async function succeed(method, path, options) {
    const { status, body } = await call(method, path, options);
    if (status >= 300) throw new Error(`${method} ${path} gave ${status}: ${JSON.stringify(body)}`);
    return body;
  }
  const get = (path, token) => succeed('GET', path, { token });
  const patch = (path, body) => succeed('PATCH', path, { body });
  const post = (path, body, token) => succeed('POST', path, { body, token });

  /** Reads `path` until its answer has that shape, and gives that answer. */
  function until(path, shape) {
    const read = async () => {
      const answer = await get(path);
      expect(answer).toMatchObject(shape);
      return answer;
    };
    // Asking more often would take the cores from the work that is awaited.
    return vi.waitFor(read, { timeout: 120_000, interval: 250 });
  }

  function send(team, source, fileName = 'IATeam01.ts') {
    const body = formOf({ [fileName]: source });
    return call('POST', `/contests/${team.slug}/submissions`, { token: team.token, body });
  }
  async function upload(team, source, fileName) {
    const { status, body } = await send(team, source, fileName);
    expect([status, body.status]).toEqual([202, 'checking']);
    return body.id;
  }
  async function verdict(id) {
    return until(`/submissions/${id}`, { status: expect.stringMatching(/accepted|rejected/) });
  }

  /** A new contest. `entries` gives each team's name and its source, or `null` for no upload. */
  async function contest(entries = {}, settings = {}, game = 'walle') {
    const slug = `contest-${++contests}`;
    await post('/contests', {
      slug,
      name: `Contest ${contests}`,
      game,
      // The strategies whose results are known in advance need the standard start.
      settings: { practice: false, openings: 'none', ...settings },
    });
    const teams = {};
    for (const [name, source] of Object.entries(entries)) {
      teams[name] = { ...(await post(`/contests/${slug}/teams`, { name })), slug };
      if (source !== null) teams[name].submission = await upload(teams[name], source);
    }
    return {
      slug,
      teams,
      start: async (kind = 'friday') => (await post(`/contests/${slug}/tournaments`, { kind })).id,
    };
  }

  /** Keeps every worker busy, so that a Friday started now plays nothing until the result is called. */
  async function occupyWorkers() {
    const { start } = await contest({ A: IDLER, B: runner(1000, thinking(5)) }, { matchesPerPairing: 1000 });
    const id = await start('saturday');
    await until(`/tournaments/${id}`, { matchesDone: expect.toSatisfy((done) => done > 0) });
    return () => post(`/tournaments/${id}/cancel`);
  }

  const finished = (id) => until(`/tournaments/${id}`, { status: 'finished' });
  async function matches(id) {
    const all = [];
    for (let cursor = ''; cursor !== null; ) {
      const page = await get(`/tournaments/${id}/matches?cursor=${cursor}`, null);
      all.push(...page.matches);
      cursor = page.nextCursor;
    }
    return all;
  }
  return { call, get, post, patch, until, send, upload, verdict, contest, occupyWorkers, finished, matches };
}

/** Standings as the public and `joute verify` have them. Organizers also see the ranges. */
export const published = (standings) => standings.map(({ rankRange: _, ...row }) => row);
