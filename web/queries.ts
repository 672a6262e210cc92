import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useRef } from 'react';
import { useSearchParams } from 'react-router';
import type { Known, QueryOf, ResultOf } from '../api/client.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { api, type Query } from './api.ts';

function noticeSignOut(error: Error): void {
  if (error instanceof Refusal && error.code === 'unauthenticated')
    void queryClient.invalidateQueries({ queryKey: ['/session'] });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  // The server may be on this very machine, so being offline is no reason not to ask.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

type GetOptions<T> = Pick<UseQueryOptions<T>, 'enabled' | 'refetchInterval' | 'staleTime'> & {
  /** Shows the last answer while the next loads: for the pages and filters of one list. */
  keep?: boolean;
};

export function useGet<Path extends string>(
  path: Known<'get', Path>,
  query?: QueryOf<'get', Path>,
  { keep, ...rest }: GetOptions<ResultOf<'get', Path>> = {},
): UseQueryResult<ResultOf<'get', Path>> {
  return useQuery({
    queryKey: [path, query ?? {}],
    queryFn: () => api.get<Path>(path, query),
    placeholderData: keep ? keepPreviousData : undefined,
    ...rest,
  });
}

/** A change. Any change can move any figure, so everything is loaded again before it counts as done. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
): UseMutationResult<Result, Error, Input> {
  const running = useRef(new Map<string, Promise<Result>>()).current;
  return useMutation({
    // The second click of a double click can come before its button is drawn as busy. It joins the first.
    mutationFn(input) {
      const key = JSON.stringify([input]);
      const result = running.get(key) ?? run(input).finally(() => running.delete(key));
      running.set(key, result);
      return result;
    },
    onSettled() {
      queryClient.removeQueries({ type: 'inactive' });
      return queryClient.invalidateQueries();
    },
  });
}

/** Filters and paging live in the URL. A change returns to the first page, unless it sets `offset`. */
export function useFilters(): [Record<string, string | undefined>, (change: Query) => void] {
  const [params, setParams] = useSearchParams();
  const set = (change: Query): void => {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries({ offset: null, ...change })) {
      if (value) next.set(name, String(value));
      else next.delete(name);
    }
    setParams(next, { replace: true });
  };
  return [Object.fromEntries(params), set];
}
