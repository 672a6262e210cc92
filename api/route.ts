import type { Request, Response } from 'express';
import type { ZodType, z } from 'zod';
import { type CommandType, ruleOf } from '../domain/commands.ts';
import type { Permission, User } from '../domain/shared/access.ts';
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

export type Method = 'get' | 'post' | 'patch' | 'delete';

/** One description serves to check access, to validate, to generate OpenAPI, and to type the clients. */
export interface Route {
  method: Method;
  /** Under `/api/v1`, with `{name}` for a parameter. */
  path: string;
  summary: string;
  /** Under `anyone` there is no user. */
  permission: Permission | 'anyone';
  allSites?: boolean;
  params?: ZodType;
  query?: ZodType;
  body?: ZodType;
  /** Takes multipart form data, with each file in a `file` field. */
  upload?: true;
  /** Goes through a workflow: takes an idempotency key, and may answer 202. */
  command?: CommandType;
  /** A string is the media type of an answer that the handler sends itself. */
  result: ZodType | string;
  handle(call: Call<unknown, unknown, unknown>): Promise<unknown>;
}

type Optional = ZodType | undefined;

/** A command's route takes its access from the table of commands, and may ask for more. */
type Access = Pick<Route, 'permission' | 'allSites'> | { command: CommandType; permission?: Permission };

export function route<
  const Verb extends Method,
  const Path extends string,
  Result extends Route['result'],
  Params extends Optional = undefined,
  Query extends Optional = undefined,
  Body extends Optional = undefined,
>(
  description: Access &
    Pick<Route, 'summary' | 'upload' | 'command'> & {
      method: Verb;
      path: Path;
      params?: Params;
      query?: Query;
      body?: Body;
      result: Result;
      handle(call: Call<Params, Query, Body>): Promise<unknown>;
    },
): Route & { types?: { method: Verb; path: Path; query: Query; body: Body; result: Result } } {
  const rule = description.command && ruleOf(description.command);
  return { ...(rule && { permission: rule.permission, allSites: !rule.ownSites }), ...description } as Route;
}
