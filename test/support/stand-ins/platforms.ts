import { randomUUID } from 'node:crypto';
import { StandIn } from './server.ts';

export const PLATFORM_KEY = 'sk_test_platform-key-do-not-leak';

/** The contract in docs/handoff.md. */
export class Warehouse extends StandIn {
  periods = new Map();

  get settings() {
    return { kind: 'http', url: `${this.url}/in`, secret: 'CLOSEBOOK_SECRET_PLATFORM', settleSeconds: 0 };
  }

  answer({ method, path, query, headers, body }) {
    if (headers.authorization !== `Bearer ${PLATFORM_KEY}`) return [401, { message: `Bad ${headers.authorization}` }];
    const period = /^\/in\/periods\/(\d{4}-\d\d)$/.exec(path)?.[1];
    if (period && method === 'PUT') {
      this.periods.set(period, JSON.parse(body));
      return [204, ''];
    }
    if (!this.periods.has(period)) return [404, ''];
    const { seal, rows } = this.periods.get(period);
    const from = Number(query.get('cursor') ?? 0);
    return [200, { seal, rows: rows.slice(from, from + 2), next: from + 2 < rows.length ? String(from + 2) : null }];
  }
}

export const ids = Object.fromEntries(
  ['organization', 'user', 'kWh', 'L', 'diesel', 'north', 'south'].map((name) => [name, randomUUID()]),
);

const REQUIRED = ['type', 'base_quantity', 'unit_id', 'start_date', 'end_date', 'uploaded_by', 'facility_percentages'];

/** Dcycle as its API reference describes it: "Create Invoice" (legacy), "List Invoices" and "Delete Invoice". */
export class Dcycle extends StandIn {
  invoices = [];

  get settings() {
    return {
      kind: 'dcycle',
      url: this.url,
      organization: ids.organization,
      user: ids.user,
      secret: 'CLOSEBOOK_SECRET_PLATFORM',
      settleSeconds: 0,
      facilities: { north: ids.north, South: ids.south },
      activities: {
        electricity: { type: 'electricity', units: { kWh: ids.kWh } },
        diesel: { type: 'heat', units: { L: ids.L }, fuel: ids.diesel },
      },
    };
  }

  add(fields) {
    const invoice = { id: randomUUID(), type: 'electricity', status: 'active', unit_id: ids.kWh, ...fields };
    this.invoices.push(invoice);
    return invoice;
  }

  /** Nothing in the reference makes an invoice number unique, so a repeated create adds a second invoice. */
  #create(given, headers) {
    const missing = REQUIRED.find((name) => given[name] === undefined) ?? (!headers['x-user-id'] && 'x-user-id');
    if (missing) return [422, { detail: [{ loc: ['body', missing], msg: 'field required' }] }];
    const [{ facility_id, percentage }] = given.facility_percentages;
    if (![ids.north, ids.south].includes(facility_id))
      return [404, { detail: 'Facility not found', code: 'NOT_FOUND' }];
    const { type, unit_id, invoice_id, facility_fuel_id } = given;
    const days = { start_date: `${given.start_date}T00:00:00`, end_date: `${given.end_date}T23:59:59` };
    const quantity = given.base_quantity * percentage;
    return [201, this.add({ type, unit_id, invoice_id, facility_id, facility_fuel_id, quantity, ...days })];
  }

  #list(query) {
    const [page, size] = [Number(query.get('page') ?? 1), Number(query.get('size') ?? 50)];
    if (size > 100) return [422, { detail: 'size is at most 100' }];
    const all = this.invoices.filter(
      ({ type, start_date, end_date }) =>
        query.getAll('type[]').includes(type) &&
        start_date >= query.get('start_date') &&
        end_date <= query.get('end_date'),
    );
    const items = all.slice((page - 1) * size, page * size);
    return [200, { items, total: all.length, page, size, pages: Math.ceil(all.length / size) }];
  }

  answer({ method, path, query, headers, body }) {
    if (headers['x-api-key'] !== PLATFORM_KEY) return [401, { detail: 'Invalid API key', code: 'INVALID_API_KEY' }];
    if (headers['x-organization-id'] !== ids.organization) return [403, { detail: 'Not authorized' }];
    if (method === 'POST' && path === '/api/v1/invoices') return this.#create(JSON.parse(body), headers);
    if (method === 'GET' && path === '/v1/invoices') return this.#list(query);
    const index = this.invoices.findIndex(({ id }) => method === 'DELETE' && path === `/v1/invoices/${id}`);
    if (index < 0) return [404, { detail: 'Not found' }];
    this.invoices.splice(index, 1);
    return [204, ''];
  }
}
