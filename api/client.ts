// The types of the clients, derived from the route table: a path that no route has, or a wrong body, does not compile.
import type { ZodType, z } from 'zod';
import type { Method } from './route.ts';
import type { ROUTES } from './routes/index.ts';

type Described = NonNullable<(typeof ROUTES)[number]['types']>;

type SegmentFits<Given, Wanted> = Wanted extends `{${string}}` ? true : Given extends Wanted ? true : false;

type Fits<Given, Wanted> = Wanted extends `${infer Head}/${infer Tail}`
  ? Given extends `${infer First}/${infer Rest}`
    ? SegmentFits<First, Head> extends true
      ? Fits<Rest, Tail>
      : false
    : false
  : Given extends `${string}/${string}`
    ? false
    : SegmentFits<Given, Wanted>;

type Fitting<Verb, Path, Each = Described> = Each extends { method: Verb; path: infer Wanted }
  ? Fits<Path, Wanted> extends true
    ? Each
    : never
  : never;

/** A route's own name outranks another's parameter, as `/factors/tasks` would `/factors/{id}`. */
type RouteAt<Verb, Path> = string extends Path
  ? never
  : Path extends unknown
    ? Path extends Extract<Described, { method: Verb }>['path']
      ? Extract<Described, { method: Verb; path: Path }>
      : Fitting<Verb, Path>
    : never;

type Part<Verb, Path, Name extends keyof Described> =
  RouteAt<Verb, Path> extends infer Found extends Described ? Found[Name] : never;
type Input<Schema> = Schema extends ZodType ? z.input<Schema> : Record<string, never>;
type Output<Schema> = Schema extends ZodType ? z.output<Schema> : never;

export type Known<Verb extends Method, Path> = [RouteAt<Verb, Path>] extends [never] ? 'no such route' : Path;
/** In a URL every value is text, which the server validates. */
export type QueryOf<Verb extends Method, Path> = {
  [Name in keyof Input<Part<Verb, Path, 'query'>>]?: string | number | boolean | null;
};
/** People leave fields empty and type any text, which the server refuses in words. Names and shapes are checked here. */
type AsTyped<Value> = Value extends string
  ? string
  : Value extends readonly (infer Each)[]
    ? readonly AsTyped<Each>[]
    : Value extends object
      ? { [Name in keyof Value]?: AsTyped<Value[Name]> }
      : Value;
export type BodyOf<Verb extends Method, Path> = AsTyped<Input<Part<Verb, Path, 'body'>>>;
export type ResultOf<Verb extends Method, Path> = Output<Part<Verb, Path, 'result'>>;

/** What the command line and the app each give over a transport of their own. `More` follows a change's body. */
export interface Client<File, More extends unknown[] = []> {
  get<Path extends string>(path: Known<'get', Path>, query?: QueryOf<'get', Path>): Promise<ResultOf<'get', Path>>;
  post<Path extends string>(
    path: Known<'post', Path>,
    body?: BodyOf<'post', Path>,
    ...more: More
  ): Promise<ResultOf<'post', Path>>;
  patch<Path extends string>(path: Known<'patch', Path>, body: BodyOf<'patch', Path>): Promise<ResultOf<'patch', Path>>;
  delete<Path extends string>(path: Known<'delete', Path>): Promise<ResultOf<'delete', Path>>;
  upload<Path extends string>(
    path: Known<'post', Path>,
    files: readonly File[],
    query?: QueryOf<'post', Path>,
    ...more: More
  ): Promise<ResultOf<'post', Path>>;
}
