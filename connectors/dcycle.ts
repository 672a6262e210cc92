// Dcycle's invoices. Its reference gives no way to make a create safe to repeat, so none is repeated unread.
import { z } from 'zod';
import {
  type DcycleInvoice,
  dcycleEntriesOf,
  dcycleHeld,
  dcycleHoldings,
  type ListedInvoice,
} from '../domain/handoff/dcycle.ts';
import type { Parcel } from '../domain/handoff/handoff.ts';
import { unique } from '../domain/shared/collections.ts';
import { addDays, spanOf } from '../domain/shared/days.ts';
import { decimal } from '../domain/shared/decimal.ts';
import { listed } from '../domain/shared/wording.ts';
import type { DcycleSettings } from '../domain/sources/connections.ts';
import type { Destination } from './destination.ts';
import { ConnectorFailure } from './failure.ts';
import { NoAnswer, Service, type Surroundings } from './service.ts';

const PAGE_SIZE = 100;
const MOST_UNANSWERED = 3;
const MOST_INVOICES = 200_000;
/** A list has only the invoices that lie wholly between its dates, and someone else's may cover a quarter. */
const REACH_DAYS = 95;
/** Pages are numbered, so invoices that tie or arrive meanwhile can be skipped. Another order may not skip them. */
const ORDERS = ['created_at', 'invoice_id', '-created_at'];

const optional = z
  .string()
  .nullish()
  .transform((text) => text ?? undefined);

const invoiceSchema = z
  .object({
    id: z.string(),
    type: z.string(),
    status: z.string(),
    enabled: z.boolean().nullish(),
    quantity: z.number().nullish(),
    unit_id: optional,
    start_date: optional,
    end_date: optional,
    invoice_id: optional,
    facility_id: optional,
    facility_fuel_id: optional,
    supplier_id: optional,
  })
  .transform(
    ({ id, type, status, enabled, ...given }): ListedInvoice => ({
      id,
      type,
      standing:
        enabled === false || status === 'inactive' || status === 'error'
          ? 'disregarded'
          : status === 'active'
            ? 'counts'
            : 'pending',
      reference: given.invoice_id ?? '',
      facility: given.facility_id ?? '',
      start: given.start_date?.slice(0, 10) ?? '',
      end: given.end_date?.slice(0, 10) ?? '',
      quantity: decimal(given.quantity ?? 0),
      unit: given.unit_id ?? '',
      fuel: given.facility_fuel_id,
      supplier: given.supplier_id,
    }),
  );

const pageSchema = z.object({ items: z.array(invoiceSchema), total: z.number().int() });

const bodyOf = (invoice: DcycleInvoice, { user, organization }: DcycleSettings): string =>
  JSON.stringify({
    type: invoice.type,
    base_quantity: Number(invoice.quantity),
    unit_id: invoice.unit,
    start_date: invoice.start,
    end_date: invoice.end,
    uploaded_by: user,
    facility_percentages: [{ organization_id: organization, facility_id: invoice.facility, percentage: 1 }],
    facility_id: invoice.facility,
    invoice_id: invoice.reference,
    facility_fuel_id: invoice.fuel,
    supplier_id: invoice.supplier,
  });

export function dcycleDestination(settings: DcycleSettings, parcel: Parcel, surroundings: Surroundings): Destination {
  const service = new Service('Dcycle', surroundings);
  const { entries, unmapped, notSent } = dcycleEntriesOf(parcel, settings);
  if (unmapped.length > 0)
    throw new ConnectorFailure(`Nothing was sent, as the settings do not say how to enter ${listed(unmapped, 20)}`);
  const signed = async (): Promise<Record<string, string>> => ({
    'x-api-key': await service.secret(settings.secret),
    'x-organization-id': settings.organization,
  });

  /** Undefined if the pages do not add up to the total that they state. */
  async function listInvoices(sort: string): Promise<ListedInvoice[] | undefined> {
    const { start, end } = spanOf(parcel.period);
    const url = new URL(`${settings.url}/v1/invoices`);
    const range = { start_date: addDays(start, -REACH_DAYS), end_date: addDays(end, REACH_DAYS) };
    url.search = new URLSearchParams({ ...range, sort, size: String(PAGE_SIZE) }).toString();
    for (const type of ['electricity', 'heat']) url.searchParams.append('type[]', type);
    const found = new Map<string, ListedInvoice>();
    const totals: number[] = [];
    for (let [page, seen] = [1, 0]; ; page += 1) {
      url.searchParams.set('page', String(page));
      const { items, total } = await service.json(await service.send(url, { headers: await signed() }), pageSchema);
      if (total > MOST_INVOICES)
        throw new ConnectorFailure(
          `Dcycle lists ${total} invoices near this month, more than the limit of ${MOST_INVOICES}`,
        );
      for (const invoice of items) found.set(invoice.id, invoice);
      totals.push(total);
      seen += items.length;
      if (items.length === 0 || seen >= total)
        return unique(totals).length === 1 && found.size === total ? [...found.values()] : undefined;
    }
  }

  async function create(invoice: DcycleInvoice): Promise<void> {
    // The reference gives this older route's key in either header, on different pages.
    const headers = {
      ...(await signed()),
      authorization: `Bearer ${await service.secret(settings.secret)}`,
      'x-user-id': settings.user,
      'content-type': 'application/json',
    };
    const call = { method: 'POST', headers, body: bodyOf(invoice, settings), once: true } as const;
    await service.expect(await service.send(`${settings.url}/api/v1/invoices`, call));
  }

  async function remove(id: string): Promise<void> {
    const url = `${settings.url}/v1/invoices/${encodeURIComponent(id)}`;
    await service.expect(await service.send(url, { method: 'DELETE', headers: await signed() }), 404);
  }

  return {
    expected: dcycleHoldings(entries),
    notSent,

    async read() {
      for (const sort of ORDERS) {
        const invoices = await listInvoices(sort);
        if (invoices) return { rows: dcycleHeld(invoices, parcel, entries, settings), differences: [] };
      }
      throw new ConnectorFailure("Dcycle's pages of invoices do not add up to the total that they state");
    },

    async write(repairs) {
      const byKey = new Map(entries.map((entry) => [entry.row.key, entry]));
      let lost: string | undefined;
      let unanswered = 0;
      for (const { key, remove: stale, add } of repairs) {
        // The old one goes first, so that a meter is never counted twice.
        for (const id of stale) await remove(id);
        const entry = add && byKey.get(key);
        if (!entry) continue;
        try {
          await create(entry.invoice);
          unanswered = 0;
        } catch (error) {
          if (!(error instanceof ConnectorFailure)) throw error;
          lost = `${entry.row.meter}: ${error.message}`;
          if (!(error instanceof NoAnswer)) throw new ConnectorFailure(lost);
          if (++unanswered === MOST_UNANSWERED) break;
        }
      }
      return lost;
    },
  };
}
