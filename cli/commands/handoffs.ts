import type { Command } from 'commander';
import { handoffSummary } from '../../domain/handoff/handoff-wording.ts';
import { figure } from '../../domain/shared/wording.ts';
import type { HandoffReport, Handoffs } from '../../queries/handoffs.ts';
import { action, define, type Invocation, type Lines, PERIOD, wholeNumber } from '../define.ts';
import { readJson } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { numberIn, REPLACE, SECRET } from './source-set-up.ts';
import { minuteOf } from './sources.ts';

const SETTLE = ['--settle-seconds <n>', 'how long to wait before reading back (default: 10)', wholeNumber] as const;

interface AddOptions {
  replace?: boolean;
  secret?: string;
  settleSeconds?: string;
}

async function addDestination(
  { api, print, options }: Invocation<AddOptions>,
  name: string,
  settings: object,
): Promise<void> {
  print(await api.post('/destinations', { name, settings, replace: options.replace }), (added) => [
    `The destination ${added.name} is set up. Send an approved month with: closebook handoff send`,
  ]);
}

export function addDestinationCommands(destinations: Command): void {
  define(destinations, 'list', 'list the destinations', ['destinations list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/destinations'), (all) =>
        all.destinations.length === 0
          ? ['No destination is set up. An admin adds one with: closebook destinations add-http']
          : table(
              ['Destination', 'Kind', 'Address'],
              all.destinations.map(({ name, kind, settings }) => [name, kind, settings?.url ?? '']),
            ),
      );
    }),
  );

  define(destinations, 'add-http <name> <url>', 'add a service that follows the contract in docs/handoff.md', [
    'destinations add-http warehouse https://data.example.com/closebook --secret CLOSEBOOK_SECRET_WAREHOUSE',
  ])
    .option(...SECRET)
    .option(...SETTLE)
    .option(...REPLACE)
    .action(
      action<AddOptions, [string, string]>((invocation, name, url) => {
        const { secret, settleSeconds } = invocation.options;
        return addDestination(invocation, name, { kind: 'http', url, secret, settleSeconds: numberIn(settleSeconds) });
      }),
    );

  define(destinations, 'add-dcycle <name> <settings>', 'add a Dcycle organisation, from a JSON file of settings', [
    'destinations add-dcycle dcycle dcycle.json',
  ])
    .option(...REPLACE)
    .action(
      action<AddOptions, [string, string]>((invocation, name, file) =>
        addDestination(invocation, name, { ...Object(readJson(file)), kind: 'dcycle' }),
      ),
    );

  define(destinations, 'remove <name>', 'remove a destination; what was sent stays there', [
    'destinations remove warehouse',
  ]).action(
    action<object, [string]>(async ({ api, print }, name) => {
      print(await api.delete(`/destinations/${encodeURIComponent(name)}`), (removed) => [
        `The destination ${removed.name} is removed. What was sent stays there.`,
      ]);
    }),
  );
}

function showHandoff(handoff: HandoffReport): Lines {
  const { outcome } = handoff;
  if (!outcome) return [`The handoff to ${handoff.destination} is running.`];
  const shown = (value: string | null): string => (value === null ? UNKNOWN : figure(value));
  const more = outcome.differenceCount - outcome.differences.length;
  return [
    handoffSummary(handoff, outcome),
    outcome.totals.length > 0 &&
      table(
        ['Total', 'Approved>', 'Read back>', 'Unit'],
        outcome.totals.map(({ name, approved, held, unit }) => [name, shown(approved), shown(held), unit]),
      ),
    outcome.differences.map(({ message }) => `! ${message}`),
    more > 0 && `! And ${more} more.`,
    outcome.notSent,
  ];
}

function showHandoffs({ version, destinations, history }: Handoffs): Lines {
  return [
    version === null ? 'No version is approved.' : `The last approved version is ${version}.`,
    destinations.length === 0 && 'No destination is set up.',
    destinations.map(({ name, status, last }) => ['', `${name}: ${status}`, last && showHandoff(last)]),
    history.length > 0 && [
      '',
      table(
        ['Asked (UTC)', 'By', 'Destination', 'Version>', 'To', 'Result'],
        history.map(({ at, by, destination, version: sent, checkOnly, outcome }) => [
          minuteOf(at),
          by.name,
          destination,
          String(sent),
          checkOnly ? 'check' : 'send',
          outcome?.status ?? 'running',
        ]),
      ),
    ],
  ];
}

export function addHandoffCommands(handoff: Command): void {
  const verbs = [
    ['send', '', 'send the last approved version, read it back and compare'],
    ['check', '/check', 'read the destination back and compare, sending nothing'],
  ] as const;
  for (const [verb, path, description] of verbs) {
    define(handoff, verb, description, [`handoff ${verb} 2026-09 --to warehouse`])
      .argument(...PERIOD)
      .requiredOption('--to <destination>', 'a name from "closebook destinations list"')
      .option('--version <n>', 'refuse unless this is the last approved version', wholeNumber)
      .action(
        action<{ to: string; version?: string }, [string]>(async ({ api, print, options }, period) => {
          const body = { destination: options.to, version: numberIn(options.version) };
          const result = await api.post(`/periods/${period}/handoffs${path}`, body);
          print(result, showHandoff);
          if (result.outcome?.status !== 'confirmed') process.exitCode = 1;
        }),
      );
  }

  define(handoff, 'status', 'show how a period stands at each destination', ['handoff status 2026-09'])
    .argument(...PERIOD)
    .action(
      action<object, [string]>(async ({ api, print }, period) =>
        print(await api.get(`/periods/${period}/handoffs`), showHandoffs),
      ),
    );
}
