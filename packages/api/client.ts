// The one client of the API, for the site, the command line and the tests. It imports only types, so the site stays small.
import type { ErrorBody } from './common.ts';
import type { Answer, FormOf, RouteName, Sent } from './routes.ts';

export const API = '/api/v1';

type ParamsIn<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamsIn<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** Each `:name` of the route's path, and its query. */
export type Address<Name extends RouteName> = Record<ParamsIn<Name>, string | number> & {
  query?: Sent<Name, 'query'>;
};

export type Input<Name extends RouteName> = Address<Name> &
  ([Sent<Name, 'body'>] extends [never] ? { body?: FormData } : { body: Sent<Name, 'body'> | FormOf<Name> }) &
  Pick<RequestInit, 'signal'> & { headers?: Record<string, string> };

/** The server refused. `error` is absent if something else answered, such as a proxy. */
export class Refusal extends Error {
  readonly status: number;
  readonly error?: ErrorBody['error'];

  constructor(status: number, error?: ErrorBody['error']) {
    super(error?.message ?? `Status ${status}`);
    this.status = status;
    this.error = error;
  }
}

export function pathOf<Name extends RouteName>(name: Name, address: Address<Name>): string {
  const { query = {}, ...params } = address as { query?: object } & Record<string, string>;
  const path = name
    .replace(/^\w+ /, '')
    .replace(/\/:(\w+)/g, (_, param) => `/${encodeURIComponent(params[param])}`);
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    [value ?? []].flat().map((each) => [key, String(each)]),
  );
  return `${API}${path}${pairs.length > 0 ? '?' : ''}${new URLSearchParams(pairs)}`;
}

/** Gives the response as it is, whatever its status. `origin` is empty in a browser. */
export function send<Name extends RouteName>(
  origin: string,
  name: Name,
  input: Input<Name>,
): Promise<Response> {
  const { body, headers, signal } = input;
  const isJson = body !== undefined && !(body instanceof FormData);
  return fetch(origin + pathOf(name, input), {
    method: name.split(' ')[0],
    headers: { ...(isJson && { 'Content-Type': 'application/json' }), ...headers },
    body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
    signal,
  });
}

/** Throws a `Refusal` unless the response is a success. */
export async function requireSuccess(response: Response): Promise<Response> {
  if (response.ok) return response;
  const body: Partial<ErrorBody> | null = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error);
}

export async function request<Name extends RouteName>(
  origin: string,
  name: Name,
  input: Input<Name>,
): Promise<Answer<Name>> {
  const response = await requireSuccess(await send(origin, name, input));
  const answer = await response.json().catch(() => null);
  if (answer === null) throw new Refusal(response.status);
  return answer;
}
