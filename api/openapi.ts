import { type ZodType, z } from 'zod';
import { holdersOf } from '../domain/shared/access.ts';
import { groupBy } from '../domain/shared/collections.ts';
import { requestSchema } from './commands.ts';
import { errorSchema } from './errors.ts';
import type { Route } from './route.ts';

function schemaOf(schema: ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

const jsonOf = (schema: object): object => ({ 'application/json': { schema } });
const component = (name: string): object => ({ $ref: `#/components/schemas/${name}` });

function parametersOf(schema: ZodType | undefined, where: 'path' | 'query'): object[] {
  const { properties = {}, required = [] } = schema ? schemaOf(schema, 'input') : {};
  return Object.entries(properties).map(([name, own]) => ({
    name,
    in: where,
    required: where === 'path' || required.includes(name),
    schema: own,
  }));
}

const COMMAND_HEADERS = [
  {
    name: 'Idempotency-Key',
    in: 'header',
    description: 'The same key gives the same outcome, and acts once.',
    schema: { type: 'string', maxLength: 200 },
  },
  {
    name: 'Prefer',
    in: 'header',
    description: '`wait=N` answers 202 after N seconds (default 30, at most 60).',
    schema: { type: 'string' },
  },
];

const FILES = {
  type: 'object',
  required: ['file'],
  properties: { file: { type: 'array', items: { type: 'string', format: 'binary' } } },
};

function operationOf({
  method,
  path,
  summary,
  permission,
  allSites,
  params,
  query,
  body,
  upload,
  command,
  result,
}: Route): object {
  const content = upload ? { 'multipart/form-data': { schema: FILES } } : body && jsonOf(schemaOf(body, 'input'));
  return {
    operationId: `${method}${path.replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase())}`,
    summary,
    ...(permission === 'anyone'
      ? { security: [] }
      : { description: `Roles: ${holdersOf(permission).join(', ')}.${allSites ? ' Needs all sites.' : ''}` }),
    parameters: [...parametersOf(params, 'path'), ...parametersOf(query, 'query'), ...(command ? COMMAND_HEADERS : [])],
    requestBody: content && { required: true, content },
    responses: {
      200: {
        description: 'Done',
        content: typeof result === 'string' ? { [result]: {} } : jsonOf(schemaOf(result, 'output')),
      },
      202: command && {
        description: 'Stored, and still running. Follow it at the Location.',
        content: jsonOf(component('Request')),
      },
      default: { description: 'Refused or failed', content: jsonOf(component('Error')) },
    },
  };
}

export function openApiOf(routes: readonly Route[]): object {
  const paths = [...groupBy(routes, ({ path }) => path)].map(([path, own]) => [
    path,
    Object.fromEntries(own.map((each) => [each.method, operationOf(each)])),
  ]);
  return {
    openapi: '3.1.0',
    info: {
      title: 'Closebook',
      version: '1',
      description: 'Quantities and emissions are decimal strings. An unknown figure is null.',
    },
    servers: [{ url: '/api/v1' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(paths),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Error: schemaOf(errorSchema, 'output'), Request: schemaOf(requestSchema, 'output') },
    },
  };
}
