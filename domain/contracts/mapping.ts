// What a reviewer says of a table by pointing at it. The proposal works out the rest, and writes the contract.
import { z } from 'zod';

export const ROLES = {
  none: 'Not read',
  used: 'Quantity used',
  'fed-in': 'Quantity fed to the grid',
  generated: 'Quantity generated',
  'previous-reading': 'Previous reading',
  multiplier: 'Multiplier of the readings',
  unit: 'Unit',
  start: 'Date, or first day',
  end: 'Last day',
  time: 'Time of day',
  period: 'Month, quarter or year',
  days: 'Number of days',
  meter: 'Meter, site or depot',
  account: 'Account',
  supplier: 'Supplier',
  activity: 'Fuel or product',
  channel: 'Tariff or register',
  direction: 'Used or fed in',
  quality: 'Actual or estimated',
  status: 'Status',
  invoice: 'Invoice or docket number',
  line: 'Line of the invoice',
  revision: 'Revision',
  serial: 'Serial number of the meter',
  cost: 'Cost',
} as const;
export type Role = keyof typeof ROLES;
const roleSchema = z.enum(Object.keys(ROLES) as [Role, ...Role[]]);

export const QUANTITY_ROLES: readonly Role[] = ['used', 'fed-in', 'generated'];
/** Any other is one column's. */
const SHARED_ROLES: readonly Role[] = [...QUANTITY_ROLES, 'none', 'time', 'period'];

export const GRAINS = {
  bill: 'A bill, or the total of a period',
  delivery: 'A purchase or delivery',
  interval: 'An interval of a day, or a day',
  register: 'A meter reading',
} as const;
const grainSchema = z.enum(['bill', 'delivery', 'interval', 'register']);

const heading = z.string().max(200);
const word = z.string().trim().min(1).max(200);

export const mappingSchema = z
  .strictObject({
    sheet: z.string().max(200),
    headerRow: z.number().int().min(1).describe('The number of the last row of the header.'),
    headerRows: z.number().int().min(1).max(3).describe('How many rows the header has.'),
    grain: grainSchema.describe('What a row is.'),
    roles: z
      .record(heading, roleSchema)
      .describe('By heading. If any is a quantity, no other column is taken for one.'),
    units: z.record(heading, word).describe('The unit of a column of quantities.'),
    activities: z.record(heading, word).describe('The activity of a column of quantities.'),
    exclude: z
      .record(heading, z.array(z.string().max(1000)).max(300))
      .describe('The values whose rows are left out, in place of those proposed for the column.'),
  })
  .partial();
export type Mapping = z.infer<typeof mappingSchema>;

const mappedColumnSchema = z.object({
  heading: z.string(),
  role: roleSchema,
  reason: z.string().optional().describe('Why it is not read.'),
  unit: z.string().optional(),
  activity: z.string().optional(),
  cells: z.array(z.string()).describe('Of the first rows.'),
  values: z
    .array(z.object({ value: z.string(), rows: z.number(), excluded: z.boolean() }))
    .describe('Empty unless they are few.'),
});
export type MappedColumn = z.infer<typeof mappedColumnSchema>;

export const mappedTableSchema = z.object({
  sheets: z.array(z.string()),
  sheet: z.string().optional(),
  top: z.array(z.object({ number: z.number(), text: z.string() })).describe('The rows that could be the header.'),
  headerRow: z.number(),
  headerRows: z.number(),
  grain: grainSchema,
  columns: z.array(mappedColumnSchema),
});
export type MappedTable = z.infer<typeof mappedTableSchema>;

/** The mapping once a column is given a role. The quantities on view stay, and the role's former holder gives it up. */
export function withRole(mapping: Mapping, { columns }: MappedTable, heading: string, role: Role): Mapping {
  const shown = new Map(columns.map((column) => [column.heading, mapping.roles?.[column.heading] ?? column.role]));
  const ofQuantities = [role, shown.get(heading)].some((each) => each && QUANTITY_ROLES.includes(each));
  const others = [...shown].flatMap(([name, own]): [string, Role][] => {
    if (own === role && !SHARED_ROLES.includes(role)) return [[name, 'none']];
    const stays = ofQuantities && QUANTITY_ROLES.includes(own);
    return stays || (own === role && role !== 'none') ? [[name, own]] : [];
  });
  return { ...mapping, roles: { ...mapping.roles, ...Object.fromEntries(others), [heading]: role } };
}
