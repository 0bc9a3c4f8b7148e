import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect } from 'vitest';
import { describeApi } from '#api/openapi.ts';

// Optimizing a validator's code takes longer than its few uses.
const ajv = new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false } });

// The document lets an answer gain fields. Here a field that it does not describe is a fault.
const { paths, components } = JSON.parse(JSON.stringify(describeApi()), (_, value) =>
  value?.type === 'object' && value.properties
    ? { ...value, additionalProperties: value.additionalProperties || false }
    : value,
);
const routes = Object.entries(paths).map(([template, methods]) => ({
  pattern: new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`),
  methods,
}));

function expectToFit(schema, value, about) {
  if (!ajv.validate(schema, value))
    expect.fail(`${about} is not as the OpenAPI document says: ${JSON.stringify(ajv.errors)}`);
}

/** Every answer that a test gets is held against the OpenAPI document. */
export function expectAsDocumented(method, path, { status, headers, body }) {
  const about = `The answer to ${method} ${path}`;
  if (status >= 400)
    return expectToFit(components.responses.error.content['application/json'].schema, body, about);
  const { methods } = routes.find(({ pattern }) => pattern.test(path.split('?')[0]));
  const { content } = methods[method.toLowerCase()].responses['2XX'];
  const type = headers.get('Content-Type').split(';')[0];
  expect(Object.keys(content), about).toContain(type);
  if (type === 'application/json') expectToFit(content[type].schema, body, about);
}

export function expectLeaderboardEvent(name, data) {
  expectToFit(components.schemas.LeaderboardEvents.properties[name], data, `The event ${name}`);
}
