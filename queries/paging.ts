import { z } from 'zod';

export const pageQuery = {
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(20_000).default(200),
};

export interface PageQuery {
  offset: number;
  limit: number;
}

export const pageSchema = z.object({
  total: z.number(),
  next: z.number().nullable().describe('The offset of the next page.'),
});
export type Page = z.infer<typeof pageSchema>;

export const pageOf = (total: number, { offset, limit }: PageQuery): Page => ({
  total,
  next: offset + limit < total ? offset + limit : null,
});

export const paged = <T>(all: readonly T[], query: PageQuery): [T[], Page] => [
  all.slice(query.offset, query.offset + query.limit),
  pageOf(all.length, query),
];
