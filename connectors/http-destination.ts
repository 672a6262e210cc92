// The generic destination, whose contract is in docs/handoff.md.
import { z } from 'zod';
import type { HeldRow, Holding, Parcel } from '../domain/handoff/handoff.ts';
import { decimal } from '../domain/shared/decimal.ts';
import { counted } from '../domain/shared/wording.ts';
import type { HttpSettings } from '../domain/sources/connections.ts';
import type { Destination } from './destination.ts';
import { ConnectorFailure } from './failure.ts';
import { NoAnswer, Service, type Surroundings } from './service.ts';

const MOST_ROWS = 500_000;
const MOST_PAGES = 20_000;

const figureSchema = z.union([z.string().regex(/^-?\d{1,30}(\.\d{1,60})?$/), z.number()]).transform(decimal);

const rowSchema = z.object({
  key: z.string(),
  meter: z.string(),
  site: z.string(),
  activity: z.string(),
  start: z.string(),
  end: z.string(),
  quantity: figureSchema,
  unit: z.string(),
  kgCo2e: figureSchema.nullable(),
  marketKgCo2e: figureSchema.nullable(),
});

const pageSchema = z.object({ seal: z.string(), rows: z.array(rowSchema), next: z.string().nullish() });

function holdingOf(row: z.infer<typeof rowSchema>): Holding {
  const { key, meter, activity, quantity, unit, kgCo2e } = row;
  const details = JSON.stringify([meter, row.site, row.start, row.end, row.marketKgCo2e]);
  return { key, label: meter, activity, quantity, unit, kgCo2e, details };
}

export function httpDestination(settings: HttpSettings, parcel: Parcel, surroundings: Surroundings): Destination {
  const service = new Service('The destination', surroundings);
  const address = `${settings.url}/periods/${parcel.period}`;
  const headers = async (): Promise<Record<string, string>> => ({
    accept: 'application/json',
    ...(settings.secret && { authorization: `Bearer ${await service.secret(settings.secret)}` }),
  });

  return {
    expected: parcel.rows.map(holdingOf),
    notSent: [],

    async read() {
      const rows: HeldRow[] = [];
      const seals = new Set<string>();
      const url = new URL(address);
      for (let pages = 1; ; pages += 1) {
        const answer = await service.send(url, { headers: await headers() });
        if (answer.status === 404 && pages === 1) {
          await service.expect(answer, 404);
          break;
        }
        const page = await service.json(answer, pageSchema);
        seals.add(page.seal);
        for (const row of page.rows) rows.push({ ...holdingOf(row), id: String(rows.length), standing: 'counts' });
        if (!page.next) break;
        if (page.next === url.searchParams.get('cursor') || pages >= MOST_PAGES || rows.length > MOST_ROWS)
          throw new ConnectorFailure(`The destination's list did not end after ${counted(pages, 'page')}`);
        url.searchParams.set('cursor', page.next);
      }
      const message = `The destination does not have the seal of version ${parcel.version}.`;
      return { rows, differences: seals.size === 1 && seals.has(parcel.seal) ? [] : [{ kind: 'version', message }] };
    },

    async write() {
      const call = {
        method: 'PUT',
        headers: { ...(await headers()), 'content-type': 'application/json' },
        body: JSON.stringify(parcel),
      };
      try {
        await service.expect(await service.send(address, call));
        return undefined;
      } catch (error) {
        if (error instanceof NoAnswer) return error.message;
        throw error;
      }
    },
  };
}
