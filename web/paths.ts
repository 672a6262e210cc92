// The URLs of the views that others link to.
import { type Query, withQuery } from './api.ts';

export const paths = {
  overview: (query?: Query): string => withQuery('/', query),
  period: (period: string, query?: Query): string => withQuery(`/periods/${period}`, query),
  changes: (period: string, query?: Query): string => withQuery(`/periods/${period}/changes`, query),
  trace: (period: string, meter: string, query?: Query): string =>
    withQuery(`/periods/${period}/trace`, { meter, ...query }),
  checks: (period: string): string => `/periods/${period}/checks`,
  estimates: (period: string, query?: Query): string => withQuery(`/periods/${period}/estimates`, query),
  months: (range: string): string => `/periods/together/${range}`,
  /** A quarter, a year or a disclosure. */
  year: (subject: string, query?: Query): string =>
    withQuery(`${subject.includes('@') ? '/inventory/disclosures' : '/years'}/${subject}`, query),
  inventory: (query?: Query): string => withQuery('/inventory', query),
  baseYear: (query?: Query): string => withQuery('/inventory/base-year', query),
  disclosures: (query?: Query): string => withQuery('/inventory/disclosures', query),
  review: (query?: Query): string => withQuery('/review', query),
  coverage: (query?: Query): string => withQuery('/coverage', query),
  document: (sha256: string, query?: Query): string => withQuery(`/documents/${sha256}`, query),
  contract: (id: string): string => `/contracts/${id}`,
  settings: (tab: string): string => `/settings/${tab}`,
};
