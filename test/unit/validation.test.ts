import { expect, test } from 'vitest';
import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { entrySchema } from '../../domain/records/entry.ts';
import { validated } from '../../domain/shared/validation.ts';

const record = { meter: 'WH', start: '2026-09-01', end: '2026-09-30', quantity: '1', unit: 'kWh', quality: 'actual' };
const entry = (...changes) => ({ reason: 'Read', records: changes.map((change) => ({ ...record, ...change })) });

test.each([
  [entrySchema, entry({ meter: '' }), 'Meter must not be empty.'],
  [entrySchema, entry({}, { quality: 'guess' }), 'Quality (in record 2) must be one of actual, estimated.'],
  [entrySchema, entry({ end: '2026-08-01' }), 'It ends on 2026-08-01, before it starts on 2026-09-01.'],
  [entrySchema, { records: [] }, 'Reason is required. Records must not be empty.'],
  [entrySchema, { ...entry({}), extra: 1 }, 'What was given has no field called "extra".'],
  [COMMANDS['set-source'].input, { name: 'Bills', settings: { kind: 'folder' } }, 'Path is required.'],
  [COMMANDS['set-source'].input, { name: 'Bills', settings: { kind: 'tape' } }, /^Kind must be one of folder, /],
  [z.object({ remindDays: z.number().max(1000) }), { remindDays: 1001 }, 'Remind days must be at most 1,000.'],
  [z.object({ email: z.email() }), { email: 'me' }, 'Email must be an email address.'],
  [z.object({ aliases: z.array(z.string()) }), { aliases: ['a', 2] }, 'Alias 2 must be text.'],
])('refusal %# is in words', (schema, value, message) => {
  expect(() => validated(schema, value)).toThrow(
    typeof message === 'string' ? new RegExp(`^${message.replace(/[().]/g, '\\$&')}$`) : message,
  );
});

test('programs still get the path', () => {
  expect(() => validated(entrySchema, entry({}, { meter: 7 }))).toThrow(
    expect.objectContaining({ details: { issues: [{ path: 'records.1.meter', message: 'must be text' }] } }),
  );
});
