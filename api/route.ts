import type { Request, Response } from 'express';
import type { ZodType, z } from 'zod';
import type { Permission, User } from '../domain/access.ts';
import type { Services } from './services.ts';

type Parsed<Schema> = Schema extends ZodType ? z.infer<Schema> : undefined;

export interface Call<Params = undefined, Query = undefined, Body = undefined> extends Services {
  user: User;
  params: Parsed<Params>;
  query: Parsed<Query>;
  body: Parsed<Body>;
  request: Request;
  response: Response;
}

/** One description serves to check access, to validate, and to generate OpenAPI. */
export interface Route<Params = ZodType | undefined, Query = ZodType | undefined, Body = ZodType | undefined> {
  method: 'get' | 'post' | 'patch' | 'delete';
  /** Under `/api/v1`, with `{name}` for a parameter. */
  path: string;
  summary: string;
  /** Under `anyone` there is no user. */
  permission: Permission | 'anyone';
  allSites?: true;
  params?: Params;
  query?: Query;
  body?: Body;
  /** Takes multipart form data, with each file in a `file` field. */
  upload?: true;
  /** Goes through a workflow: takes an idempotency key, and may answer 202. */
  command?: true;
  /** A string is the media type of an answer that the handler sends itself. */
  result: ZodType | string;
  handle(call: Call<Params, Query, Body>): Promise<unknown>;
}

export function route<
  Params extends ZodType | undefined = undefined,
  Query extends ZodType | undefined = undefined,
  Body extends ZodType | undefined = undefined,
>(description: Route<Params, Query, Body>): Route {
  return description as Route;
}
