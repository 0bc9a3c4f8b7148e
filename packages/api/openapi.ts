import manifest from 'joute/package.json' with { type: 'json' };
import { type ZodType, z } from 'zod';
import { API } from './client.ts';
import { errorBody, type Route } from './common.ts';
import { leaderboardEvents } from './live.ts';
import { ROUTES } from './routes.ts';

const FILE = { type: 'string', contentMediaType: 'application/octet-stream' };

/** An answer is described as an input too, which leaves it free to gain fields. */
function jsonSchema(schema: ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

const asJson = (schema: ZodType): object => ({ 'application/json': { schema: jsonSchema(schema) } });

/** The OpenAPI document, made from the table of routes. */
export function describeApi(): Record<string, unknown> {
  const paths: Record<string, object> = {};
  for (const [name, route] of Object.entries(ROUTES)) {
    const [method, path] = name.split(' ');
    const template = path.replace(/:(\w+)/g, '{$1}');
    paths[template] = { ...paths[template], [method.toLowerCase()]: describeRoute(path, route) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Joute', version: manifest.version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: API }],
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { LeaderboardEvents: jsonSchema(leaderboardEvents) },
      responses: { error: { description: 'A refusal', content: asJson(errorBody) } },
    },
    paths,
  };
}

function describeRoute(
  path: string,
  { summary, who, body, query, upload, answer, download, status = 200 }: Route,
): object {
  const { properties = {}, required = [] } = query === undefined ? {} : jsonSchema(query);
  const form = upload && {
    type: 'object',
    properties: { [upload]: upload === 'file' ? FILE : { type: 'array', items: FILE } },
  };
  return {
    summary,
    tags: [who],
    security: who === 'anyone' ? [{}, { token: [] }] : [{ token: [] }],
    parameters: [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: 'path',
        required: true,
        schema: { type: 'string' },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: 'query',
        required: required.includes(name),
        schema,
      })),
    ],
    ...((body || form) && {
      requestBody: {
        ...(body && { required: true }),
        content: { ...(body && asJson(body)), ...(form && { 'multipart/form-data': { schema: form } }) },
      },
    }),
    responses: {
      '2XX': {
        description: `A success, usually ${status}`,
        content:
          typeof answer === 'string'
            ? { [answer]: {} }
            : { ...asJson(answer), ...(download && { [download]: {} }) },
      },
      default: { $ref: '#/components/responses/error' },
    },
  };
}
