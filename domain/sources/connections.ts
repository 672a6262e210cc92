// Where files come from and where approved figures go. Settings name a secret, and never hold one.
import { z } from 'zod';
import { activitySchema } from '../meters/meter.ts';
import { daySchema } from '../shared/days.ts';
import { unitSchema } from '../shared/units.ts';

export const connectionNameSchema = z
  .string()
  .trim()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,59}$/u, 'must be up to 60 letters, digits, spaces, dots and dashes');

/** The prefix keeps the server's other variables, such as its database password, from being sent anywhere. */
const secretSchema = z
  .string()
  .trim()
  .regex(
    /^CLOSEBOOK_SECRET_[A-Z0-9_]{1,60}$/,
    'must be the name of an environment variable that starts with CLOSEBOOK_SECRET_, not the secret itself',
  )
  .describe('The environment variable that holds the secret. With _FILE added, it names a file that holds it.');

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

function addressFault(text: string): string | undefined {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return 'must be an address such as https://example.com/api';
  const url = new URL(text);
  if (url.username || url.password || /[?#]/.test(text))
    return 'must not hold a password, a query or a fragment: name a secret instead';
  return url.protocol === 'http:' && !isLoopback(url) ? 'must use https, unless it is on this machine' : undefined;
}

const addressSchema = z
  .string()
  .trim()
  .max(500)
  .superRefine((text, context) => {
    const message = addressFault(text);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .overwrite((text) => text.replace(/\/+$/, ''));

const extensionsSchema = z
  .array(
    z
      .string()
      .trim()
      .toLowerCase()
      .overwrite((text) => text.replace(/^\*?\./, ''))
      .regex(/^[a-z0-9]{1,10}$/, 'must be the ending of a file name, such as pdf'),
  )
  .max(50)
  .default([])
  .describe('Only files with these endings are taken. Empty takes all.');

const folderSchema = z.strictObject({
  kind: z.literal('folder'),
  path: z
    .string()
    .trim()
    .max(1000)
    .regex(/^(\/|[A-Za-z]:[\\/]|\\\\)[^\n\r]*$/, "must be a full path on the worker's machine, such as /srv/bills"),
  quietSeconds: z.number().int().min(1).max(600).default(30).describe('How long a fresh file must stay unchanged.'),
  extensions: extensionsSchema,
});

const graphApplicationSchema = z.strictObject({
  tenant: z
    .string()
    .trim()
    .regex(/^[A-Za-z0-9][A-Za-z0-9.-]{0,200}$/, "must be the directory's id or its domain name"),
  client: z.guid("must be the application's (client) id"),
  secret: secretSchema,
  graphUrl: addressSchema.default('https://graph.microsoft.com'),
  loginUrl: addressSchema.default('https://login.microsoftonline.com'),
});
export type GraphApplication = z.infer<typeof graphApplicationSchema>;

const graphSchema = graphApplicationSchema.extend({
  kind: z.literal('graph'),
  drive: z
    .string()
    .trim()
    .overwrite((text) => text.replace(/^\/+|\/+$/g, ''))
    .regex(
      /^(drives\/\w[\w!.,@'-]*|(sites|users|groups)\/\w[\w!.,@'-]*\/drive)$/,
      'must be drives/ID, sites/ID/drive, users/ID/drive or groups/ID/drive',
    ),
  folder: z.string().trim().max(1000).default('').describe('A folder of the drive. Empty takes the whole drive.'),
  extensions: extensionsSchema,
});

const mailboxSchema = z.strictObject({
  folder: z
    .string()
    .trim()
    .min(1)
    .max(500)
    .default('Inbox')
    .describe('One folder of the mailbox, such as Inbox/Bills.'),
  senders: z
    .array(
      z
        .string()
        .trim()
        .toLowerCase()
        .overwrite((text) => text.replace(/^\*?@/, ''))
        .regex(/^([^\s@<>]+@)?[\p{L}\d-]+(\.[\p{L}\d-]+)+$/u, 'must be an address or a domain, such as example.com'),
    )
    .max(1000)
    .default([])
    .describe('Only mail from these addresses and domains is taken. Empty takes all.'),
  since: daySchema.optional().describe('Mail that arrived before this day is left alone.'),
});

const imapSchema = mailboxSchema.extend({
  kind: z.literal('imap'),
  host: z
    .string()
    .trim()
    .toLowerCase()
    .regex(/^[a-z0-9][a-z0-9.-]{0,250}$/, "must be the server's name, such as imap.example.com")
    .refine((host) => URL.canParse(`https://${host}`), "must be the server's name, such as imap.example.com"),
  port: z.number().int().min(1).max(65_535).default(993).describe('Any port but 993 must offer STARTTLS.'),
  user: z.string().trim().min(1).max(320),
  secret: secretSchema,
});

const graphMailSchema = graphApplicationSchema.extend({
  ...mailboxSchema.shape,
  kind: z.literal('graph-mail'),
  mailbox: z.email().max(320),
});

export const sourceSettingsSchema = z.discriminatedUnion('kind', [
  folderSchema,
  graphSchema,
  imapSchema,
  graphMailSchema,
]);
export type SourceSettings = z.infer<typeof sourceSettingsSchema>;
export type FolderSettings = z.infer<typeof folderSchema>;
export type GraphSettings = z.infer<typeof graphSchema>;
export type ImapSettings = z.infer<typeof imapSchema>;
export type GraphMailSettings = z.infer<typeof graphMailSchema>;

export const sourceKindSchema = z.enum(sourceSettingsSchema.options.map(({ shape }) => shape.kind.value));

export function placeOf(settings: SourceSettings): string {
  switch (settings.kind) {
    case 'folder':
      return settings.path;
    case 'graph':
      return `${settings.drive} ${settings.folder}`;
    case 'imap':
      return `${settings.user} at ${settings.host}, ${settings.folder}`;
    case 'graph-mail':
      return `${settings.mailbox}, ${settings.folder}`;
  }
}

const settleSeconds = z
  .number()
  .int()
  .min(0)
  .max(600)
  .default(10)
  .describe('How long to wait after sending before reading back.');

const httpSchema = z.strictObject({
  kind: z.literal('http'),
  url: addressSchema,
  secret: secretSchema.optional(),
  settleSeconds,
});

const dcycleId = z.guid('must be an id from Dcycle (a UUID)').toLowerCase();

const dcycleSchema = z.strictObject({
  kind: z.literal('dcycle'),
  organization: dcycleId,
  user: dcycleId.describe('The Dcycle user whom the invoices are recorded as uploaded by.'),
  secret: secretSchema,
  facilities: z.record(z.string().min(1).max(200), dcycleId).describe("Each site's facility."),
  activities: z
    .record(
      activitySchema,
      z
        .strictObject({
          type: z.enum(['electricity', 'heat']),
          units: z.partialRecord(unitSchema, dcycleId),
          fuel: dcycleId.optional(),
          supplier: dcycleId.optional(),
        })
        .refine(({ type, fuel }) => type !== 'heat' || fuel, 'needs a fuel, as its type is heat'),
      {
        error: ({ code }) =>
          code === 'invalid_key' ? 'is not an activity such as electricity or natural-gas' : undefined,
      },
    )
    .describe('How each activity is entered.'),
  leaveOut: z
    .array(z.union([activitySchema, z.literal('transport')]))
    .default([])
    .describe('Activities that are not sent, and `transport` for all fuel used in vehicles.'),
  url: addressSchema.default('https://api.dcycle.io'),
  settleSeconds,
});

export const destinationSettingsSchema = z.discriminatedUnion('kind', [httpSchema, dcycleSchema]);
export type DestinationSettings = z.infer<typeof destinationSettingsSchema>;
export type HttpSettings = z.infer<typeof httpSchema>;
export type DcycleSettings = z.infer<typeof dcycleSchema>;

export interface SettingsOf {
  source: SourceSettings;
  destination: DestinationSettings;
}
export type ConnectionRole = keyof SettingsOf;

export interface Connection<Role extends ConnectionRole> {
  name: string;
  settings: SettingsOf[Role];
}

const named = <Settings>(settings: z.ZodType<Settings>): z.ZodType<{ name: string; settings: Settings }> =>
  z.object({ name: z.string(), settings });

export const CONNECTION_SCHEMAS: { [Role in ConnectionRole]: z.ZodType<Connection<Role>> } = {
  source: named(sourceSettingsSchema),
  destination: named(destinationSettingsSchema),
};
