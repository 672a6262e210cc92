// What a person can ask of the ledger. The API stores a command as a request, and a workflow has it applied.

import { type ZodType, z } from 'zod';
import { payableSchema } from './audit/payables.ts';
import { outcomeSchema } from './audit/query.ts';
import { drawSchema } from './audit/sampling/sample.ts';
import { templateSchema } from './bills/template.ts';
import { scheduleSchema } from './close/schedule.ts';
import { contractSchema } from './contracts/contract.ts';
import { claimInputSchema } from './emissions/certificates.ts';
import { ownFactorSchema } from './emissions/factor.ts';
import { assignmentSchema } from './emissions/factor-effects.ts';
import { statedSchema } from './emissions/stated-factors.ts';
import { denominatorSchema } from './inventory/denominators.ts';
import { termsSchema } from './inventory/entities.ts';
import { meterChangeSchema, nameSchema } from './meters/meter.ts';
import { qualitySchema } from './records/record.ts';
import type { Permission } from './shared/access.ts';
import { daySchema, periodSchema as period } from './shared/days.ts';
import { quantitySchema, reasonSchema as reason, sha256Schema } from './shared/fields.ts';
import { policyNameSchema } from './shared/policy.ts';
import { connectionNameSchema, destinationSettingsSchema, sourceSettingsSchema } from './sources/connections.ts';

export interface CommandRule {
  permission: Permission;
  /** A user with only some sites may give it, and its handler keeps to theirs. */
  ownSites?: true;
  /** The signal that takes it to its period's workflow. */
  signal?: 'submit' | 'return' | 'approve' | 'revise' | 'keep' | 'decideItem';
  /** The workflow that each such request starts. With neither, it goes to the organisation's. */
  workflow?: 'ingest' | 'cancelImport' | 'syncSources' | 'handOff' | 'monthlyRun';
  input: ZodType;
}

/** Of a command that came as a table. */
const fromTable = {
  document: sha256Schema.optional(),
  notes: z.array(z.string()).optional().describe('The columns and sheets that were not read.'),
};

const uploadSchema = z.object({ name: z.string(), sha256: sha256Schema, size: z.number() });
export type Upload = z.infer<typeof uploadSchema>;

const subject = z.string().max(80).describe('A month, a quarter, a year, or a disclosure such as FY2026@nger.');
const months = z.string().max(30).describe('The first and the last, as 2024-01..2025-12.');
const digest = z.string().max(100);
const view = z.union([z.literal('latest'), z.number().int().min(1)], 'must be a version number or "latest"');
const id = contractSchema.shape.id;
const name = connectionNameSchema;
const replace = z.boolean().default(false).describe('Allows the settings of an existing one to be replaced.');

const submission = z.object({
  acceptGaps: z.boolean().default(false),
  reason: reason.optional(),
  digest: digest.optional().describe('Refuses if the figures are no longer those with this digest.'),
});
const note = z.string().trim().min(1).max(20_000).describe('Takes the place of the drafted restatement note.');

export const COMMANDS = {
  // Documents and records
  import: {
    permission: 'upload',
    ownSites: true,
    workflow: 'ingest',
    input: z.object({ source: z.string(), files: z.array(uploadSchema) }),
  },
  'cancel-import': {
    permission: 'upload',
    ownSites: true,
    workflow: 'cancelImport',
    input: z.object({ id: z.uuid() }),
  },
  'withdraw-document': { permission: 'review', ownSites: true, input: z.object({ document: sha256Schema, reason }) },
  'withdraw-record': {
    permission: 'review',
    ownSites: true,
    signal: 'decideItem',
    input: z.object({ record: z.number().int(), reason }),
  },
  'correct-record': {
    permission: 'review',
    ownSites: true,
    signal: 'decideItem',
    input: z.object({
      record: z.number().int(),
      reason,
      quantity: quantitySchema.optional(),
      unit: z.string().max(50).optional(),
      start: daySchema.optional(),
      end: daySchema.optional(),
      quality: qualitySchema.optional(),
    }),
  },
  'split-record': {
    permission: 'own',
    input: z.object({
      record: z.number().int(),
      parts: z
        .record(period, quantitySchema)
        .nullable()
        .describe('For each of its months, a quantity or a percentage. Null ends the split.'),
      reason,
    }),
  },

  // Review
  decide: {
    permission: 'review',
    ownSites: true,
    signal: 'decideItem',
    input: z.object({
      items: z.array(z.string().max(100)).min(1).max(20_000),
      choice: z.string().max(100),
      reason,
      value: z.string().max(200).optional(),
      meter: meterChangeSchema
        .partial()
        .extend({ another: z.boolean().optional().describe('Confirms a second meter for a site and activity.') })
        .optional()
        .describe('For add-meter.'),
      correction: z.unknown().optional().describe('For confirm: how the proposed template or contract should differ.'),
    }),
  },
  undo: {
    permission: 'review',
    ownSites: true,
    signal: 'decideItem',
    input: z.object({ item: z.string().max(100), reason }),
  },

  // The close
  submit: {
    permission: 'review',
    signal: 'submit',
    input: submission.extend({ period: subject, note: note.optional() }),
  },
  return: { permission: 'review', signal: 'return', input: z.object({ period: subject, reason }) },
  approve: { permission: 'own', signal: 'approve', input: z.object({ period: subject, digest }) },
  revise: { permission: 'own', signal: 'revise', input: z.object({ period: subject, reason }) },
  keep: { permission: 'own', signal: 'keep', input: z.object({ period: subject, reason, digest: digest.optional() }) },
  'submit-months': { permission: 'review', input: submission.extend({ months }) },
  'return-months': { permission: 'review', input: z.object({ months, reason }) },
  'approve-months': { permission: 'own', input: z.object({ months, digest }) },
  'revise-months': { permission: 'own', input: z.object({ months, reason }) },
  'add-note': {
    permission: 'review',
    ownSites: true,
    input: z.object({
      period,
      change: z.string().max(100).describe('Its id in the explanation between these two views.'),
      from: view,
      to: view.default('latest'),
      text: reason,
    }),
  },
  'set-schedule': { permission: 'own', input: scheduleSchema.partial() },
  'run-close': { permission: 'own', workflow: 'monthlyRun', input: z.object({ period }) },

  // Meters and policies
  'change-scope': {
    permission: 'own',
    input: z.object({
      meters: z.array(meterChangeSchema),
      move: z.boolean().optional().describe('Lets a meter go to another site, with its history.'),
      ...fromTable,
    }),
  },
  'rename-meter': { permission: 'own', input: z.strictObject({ meter: nameSchema, to: nameSchema, reason }) },
  'merge-meters': { permission: 'own', input: z.strictObject({ meter: nameSchema, into: nameSchema, reason }) },
  'remove-meter': { permission: 'own', input: z.strictObject({ meter: nameSchema, reason }) },
  'rename-site': { permission: 'own', input: z.strictObject({ site: nameSchema, to: nameSchema, reason }) },
  'merge-sites': { permission: 'own', input: z.strictObject({ site: nameSchema, into: nameSchema, reason }) },
  'remove-site': { permission: 'own', input: z.strictObject({ site: nameSchema, reason }) },
  'change-entities': {
    permission: 'own',
    input: z.object({ entities: z.array(termsSchema).max(5000), ...fromTable }),
  },
  'remove-entity': { permission: 'own', input: z.object({ entity: z.string().max(200) }) },
  'set-denominator': { permission: 'own', input: denominatorSchema },
  'confirm-sites': { permission: 'own', input: z.object({}) },
  'set-policy': {
    permission: 'own',
    input: z.object({
      name: policyNameSchema,
      value: z.string().max(500),
      meter: z
        .string()
        .trim()
        .min(1)
        .max(200)
        .optional()
        .describe('For allocation: only this meter. The value `none` ends that.'),
      reason,
    }),
  },
  rebuild: { permission: 'administer', input: z.object({}) },

  // Factors and certificates
  'add-factors': {
    permission: 'own',
    input: z.object({ factors: z.array(ownFactorSchema), ...fromTable }),
  },
  'state-factor': { permission: 'own', input: statedSchema },
  'withdraw-factor': { permission: 'own', input: z.object({ factor: ownFactorSchema.shape.id, reason }) },
  'assign-factor': { permission: 'own', input: assignmentSchema },
  'claim-certificates': { permission: 'own', input: claimInputSchema },
  'withdraw-claim': { permission: 'own', input: z.object({ claim: z.number().int(), reason }) },

  // Bill templates
  'add-template': { permission: 'review', input: z.object({ template: templateSchema }) },
  'overrule-skip': { permission: 'review', ownSites: true, input: z.object({ document: sha256Schema, reason }) },

  // Contracts
  'add-contract': {
    permission: 'review',
    input: z.object({
      contract: contractSchema,
      reread: z.boolean().optional().describe('Also read again the files that earlier versions read.'),
    }),
  },
  'retire-contract': { permission: 'review', input: z.object({ id }) },
  'set-control-total': {
    permission: 'review',
    input: z.object({
      contract: id,
      period,
      total: z
        .string()
        .regex(/^-?\d{1,15}(\.\d{1,9})?$/, 'must be a plain decimal such as 11900.50')
        .nullable()
        .describe('It must agree to its last decimal place. Null takes an earlier one back.'),
      unit: z.string().trim().min(1).max(30).optional().describe('Unless the contract names a column to add up.'),
      source: reason.describe('Where it came from, such as the finance system.'),
    }),
  },

  // The audit. None of these changes a figure.
  'draw-sample': {
    permission: 'audit',
    input: z.object({ subject: z.string(), version: z.number().int(), draw: drawSchema }),
  },
  'mark-sample': {
    permission: 'audit',
    input: z.object({
      sample: z.int32(),
      item: z.int32(),
      quantity: quantitySchema
        .optional()
        .describe('The right one, for the whole record. Without it, the item is agreed.'),
      unit: z.string().trim().min(1).max(50).optional().describe("Without it, the bill's."),
      note: reason.optional(),
    }),
  },
  'import-payables': {
    permission: 'support-audit',
    input: z.object({ subject: z.string(), payables: z.array(payableSchema).min(1), document: sha256Schema }),
  },
  'raise-query': {
    permission: 'audit',
    input: z.object({
      subject: z.string().max(60).describe('The month, quarter or year.'),
      meter: nameSchema.optional(),
      record: z.int32().optional(),
      text: reason,
    }),
  },
  'reply-to-query': { permission: 'support-audit', input: z.object({ query: z.int32(), text: reason }) },
  'close-query': {
    permission: 'audit',
    input: z.object({
      query: z.int32(),
      outcome: outcomeSchema,
      text: reason,
      kgCo2e: quantitySchema.optional().describe("A finding's misstatement. An overstatement is positive."),
    }),
  },

  // Sources and destinations
  'set-source': { permission: 'administer', input: z.object({ name, settings: sourceSettingsSchema, replace }) },
  'remove-source': { permission: 'administer', input: z.object({ name }) },
  'sync-sources': {
    permission: 'upload',
    workflow: 'syncSources',
    input: z.object({
      source: name.optional().describe('Without it, every source is synced.'),
      acceptRemovals: z
        .boolean()
        .optional()
        .describe('Confirms that the source has really lost all or most of its files.'),
    }),
  },
  'answer-removals': {
    permission: 'review',
    ownSites: true,
    input: z.object({
      removals: z.array(z.number().int()).min(1).max(20_000),
      choice: z.enum(['withdraw', 'keep']),
      reason,
    }),
  },
  'set-destination': {
    permission: 'administer',
    input: z.object({ name, settings: destinationSettingsSchema, replace }),
  },
  'remove-destination': { permission: 'administer', input: z.object({ name }) },
  'hand-off': {
    permission: 'review',
    workflow: 'handOff',
    input: z.object({
      period,
      destination: name,
      version: z.number().int().min(1).optional().describe('If given, it must be the last approved version.'),
      checkOnly: z.boolean().optional(),
    }),
  },
} satisfies Record<string, CommandRule>;

export type CommandType = keyof typeof COMMANDS;
export type CommandOf<T extends CommandType> = z.infer<(typeof COMMANDS)[T]['input']>;
export type Command = { [T in CommandType]: { type: T; input: CommandOf<T> } }[CommandType];

export const ruleOf = (type: CommandType): CommandRule => COMMANDS[type];
