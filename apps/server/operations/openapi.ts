import manifest from 'joute/package.json' with { type: 'json' };
import { type ZodType, z } from 'zod';
import type { Route } from '../http/route.ts';

const FILE = { type: 'string', contentMediaType: 'application/octet-stream' };
const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

function jsonSchema(schema: ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input' });
  return rest;
}

/** Made from the routes themselves, and from the schemas that validate their requests. */
export function describeApi(routes: readonly Route[]): object {
  const paths = Map.groupBy(routes, ({ path }) => path.replace(/:(\w+)/g, '{$1}'));
  return {
    openapi: '3.1.0',
    info: { title: 'Joute', version: manifest.version, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/api/v1' }],
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      responses: {
        error: {
          description: 'A refusal',
          content: { 'application/json': { schema: jsonSchema(errorSchema) } },
        },
      },
    },
    paths: Object.fromEntries(
      [...paths].map(([path, same]) => [
        path,
        Object.fromEntries(same.map((each) => [each.method, describeRoute(each)])),
      ]),
    ),
  };
}

function describeRoute({ path, summary, who, body, query, upload }: Route): object {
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
    ...(body && {
      requestBody: { required: true, content: { 'application/json': { schema: jsonSchema(body) } } },
    }),
    ...(form && { requestBody: { content: { 'multipart/form-data': { schema: form } } } }),
    responses: {
      '2XX': { description: 'See docs/api.md' },
      default: { $ref: '#/components/responses/error' },
    },
  };
}
