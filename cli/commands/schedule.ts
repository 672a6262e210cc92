import type { Command } from 'commander';
import { listed, periodName } from '../../domain/shared/wording.ts';
import type { ScheduleView } from '../../queries/schedule.ts';
import { action, define, type Invocation, type Lines, period } from '../define.ts';

const minute = (instant: string): string => `${instant.slice(0, 16).replace('T', ' ')} UTC`;

function showSchedule({ schedule, next, runs, siteList, channels, undelivered }: ScheduleView): Lines {
  return [
    schedule
      ? `Day ${schedule.day} of each month at ${schedule.time}, ${schedule.timeZone}. Days between reminders: ${schedule.remindDays}. Days to the deadline: ${schedule.deadlineDays}.`
      : 'No schedule is set.',
    schedule && (next ? `Next run: ${next.at}, for ${periodName(next.period)}` : 'Paused.'),
    `Notices go to ${listed(['the inbox', ...channels])}.`,
    siteList.due && '! The site list is due to be confirmed: closebook schedule confirm-sites',
    undelivered.map(
      ({ channel, to, error, retrying }) =>
        `! A ${channel} to ${to} ${retrying ? 'is being tried again' : 'was refused'}. ${error}`,
    ),
    runs.slice(0, 6).map(({ at, by, text }) => ['', `${minute(at)}, ${by.name}`, `  ${text}`]),
  ];
}

async function change({ api, print }: Omit<Invocation<unknown>, 'options'>, given?: object): Promise<void> {
  if (given) await api.post('/schedule', given);
  print(await api.get('/schedule'), showSchedule);
}

export function addScheduleCommands(program: Command): void {
  const schedule = program.command('schedule').description('the monthly run and its reminders');
  define(schedule, 'show', 'show the schedule with its last and next runs', ['schedule show']).action(
    action((invocation) => change(invocation)),
  );

  define(schedule, 'set', 'set when the monthly run happens', [
    'schedule set --day 3 --time 06:00 --time-zone Australia/Adelaide',
  ])
    .option('--day <number>', 'the day of the month', Number)
    .option('--time <time>', 'as HH:MM')
    .option('--time-zone <zone>')
    .option('--remind-days <number>', 'days between reminders', Number)
    .option('--deadline-days <number>', 'days from the run until an unapproved month is escalated', Number)
    .action(
      action<Record<string, unknown>>((invocation) => {
        const { day, time, timeZone, remindDays, deadlineDays } = invocation.options;
        return change(invocation, { day, time, timeZone, remindDays, deadlineDays });
      }),
    );

  define(schedule, 'pause', 'stop the monthly runs; months passed while paused are not caught up', [
    'schedule pause',
  ]).action(action((invocation) => change(invocation, { paused: true })));
  define(schedule, 'resume', 'start the monthly runs again', ['schedule resume']).action(
    action((invocation) => change(invocation, { paused: false })),
  );

  define(schedule, 'run', 'run it now: sync the sources, check the month, and tell its owners', [
    'schedule run',
    'schedule run --period 2026-09',
  ])
    .option('--period <period>', 'the month (default: last month)', period)
    .action(
      action<{ period?: string }>(async ({ api, print, options }) =>
        print(await api.post('/schedule/run', { period: options.period }), ({ text }) => [text]),
      ),
    );

  define(schedule, 'confirm-sites', 'confirm that the list of sites and meters is complete', [
    'schedule confirm-sites',
  ]).action(
    action(async ({ api, print }) =>
      print(await api.post('/meters/confirm'), ({ meters }) => [`The site list is confirmed, with ${meters} meters.`]),
    ),
  );

  define(program, 'notices', 'show your latest notices', ['notices', 'notices --read'])
    .option('--read', 'and mark them as read')
    .action(
      action<{ read?: true }>(async ({ api, print, options }) => {
        const inbox = await api.get('/notices', { limit: 50 });
        if (options.read) await api.post('/notices/read', { upTo: inbox.notices[0]?.id ?? 0 });
        print(inbox, ({ notices }) =>
          notices.length > 0
            ? notices.map(({ at, read, text }) => `${read ? '   ' : 'new'}  ${minute(at)}  ${text}`)
            : ['No notices.'],
        );
      }),
    );
}
