import {
  type Client,
  ScheduleNotFoundError,
  type ScheduleSpec,
  WorkflowExecutionAlreadyStartedError,
} from '@temporalio/client';
import { type CommandType, ruleOf } from '../domain/commands.ts';
import { ORGANISATION, SIGNALS } from './names.ts';

/** Starts and signals the workflows from outside them. Everything here is safe to repeat. */
export class Signaller {
  readonly #client: Client;
  readonly #taskQueue: string;

  constructor(client: Client, taskQueue: string) {
    this.#client = client;
    this.#taskQueue = taskQueue;
  }

  #named(name: string): { workflowId: string; taskQueue: string } {
    return { workflowId: `${this.#taskQueue}/${name}`, taskQueue: this.#taskQueue };
  }

  async deliver({ id, type, period }: { id: string; type: CommandType; period: string }): Promise<void> {
    const { workflow, signal } = ruleOf(type);
    const route = (signal && period) || ORGANISATION;
    if (!workflow) return this.#signal(route, type === 'submit' ? SIGNALS.submission : SIGNALS.request, [id]);
    try {
      await this.#client.workflow.start(workflow, { ...this.#named(`${workflow}-${id}`), args: [id] });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }

  /** `route` is a period, or the organisation. */
  catchUp(route: string): Promise<void> {
    return this.#signal(route, SIGNALS.catchUp, []);
  }

  async #signal(route: string, signal: string, signalArgs: string[]): Promise<void> {
    const [workflow, name, args] =
      route === ORGANISATION ? [route, route, []] : ['periodClose', `period-${route}`, [route]];
    await this.#client.workflow.signalWithStart(workflow, { ...this.#named(name), args, signal, signalArgs });
  }

  async wakeNotices(): Promise<void> {
    await this.#client.workflow.signalWithStart('notices', {
      ...this.#named('notices'),
      signal: SIGNALS.catchUp,
      signalArgs: [],
    });
  }

  /** Makes Temporal's Schedule say this. */
  async keepSchedule({
    day,
    time,
    timeZone,
    paused,
  }: {
    day: number;
    time: string;
    timeZone: string;
    paused: boolean;
  }): Promise<void> {
    const [hour, minute, second = 0] = time.split(':').map(Number);
    // Temporal skips a month that lacks the day, so it fires from the 28th on, and the run sees whether it is due.
    const spec: ScheduleSpec = {
      calendars: [{ dayOfMonth: { start: Math.min(day, 28), end: day }, hour, minute, second }],
      timezone: timeZone,
    };
    const state = { paused, note: `Day ${day} at ${time}, ${timeZone}${paused ? ', paused' : ''}` };
    const scheduleId = `${this.#taskQueue}/monthly`;
    const handle = this.#client.schedule.getHandle(scheduleId);
    const known = await handle
      .describe()
      .catch((error) => (error instanceof ScheduleNotFoundError ? undefined : Promise.reject(error)));
    if (known?.state.note === state.note) return;
    if (known) return handle.update((before) => ({ ...before, spec, state }));
    const action = { type: 'startWorkflow', workflowType: 'scheduledRun', ...this.#named('scheduled-run') } as const;
    await this.#client.schedule.create({ scheduleId, spec, state, action, policies: { overlap: 'BUFFER_ONE' } });
  }

  /** Changes when Temporal has lost its state and begun again. */
  async stateId(): Promise<string> {
    const { namespace } = this.#client.options;
    const describe = () => this.#client.workflowService.describeNamespace({ namespace });
    return (await this.#client.withDeadline(Date.now() + 10_000, describe)).namespaceInfo?.id ?? '';
  }

  /** How many workers have asked Temporal for work in the last few minutes. Throws if Temporal does not answer. */
  async workers(): Promise<number> {
    const { namespace } = this.#client.options;
    const describe = () =>
      this.#client.workflowService.describeTaskQueue({
        namespace,
        taskQueue: { name: this.#taskQueue },
        taskQueueType: 1,
      });
    return (await this.#client.withDeadline(Date.now() + 3000, describe)).pollers.length;
  }
}
