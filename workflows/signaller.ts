import {
  type Client,
  ScheduleNotFoundError,
  type ScheduleSpec,
  WorkflowExecutionAlreadyStartedError,
} from '@temporalio/client';
import { subjectName } from '../domain/close/range.ts';
import { isSubject, type Subject } from '../domain/close/subject.ts';
import { type CommandType, ruleOf } from '../domain/commands.ts';
import { endRunsOn } from './leftovers.ts';
import { catchUpSignal, figuresMovedSignal, REQUEST } from './messages.ts';
import { REQUEST_WORKFLOWS, workflowIdOf } from './names.ts';

/** Starts and signals the workflows from outside them. Everything here is safe to repeat. */
export class Signaller {
  readonly #client: Client;
  readonly #taskQueue: string;

  constructor(client: Client, taskQueue: string) {
    this.#client = client;
    this.#taskQueue = taskQueue;
  }

  #named(...name: string[]): { workflowId: string; taskQueue: string } {
    return { workflowId: workflowIdOf(this.#taskQueue, ...name), taskQueue: this.#taskQueue };
  }

  async deliver({ id, type, period }: { id: string; type: CommandType; period: string }): Promise<void> {
    const { workflow, signal } = ruleOf(type);
    if (!workflow)
      return signal && isSubject(period) ? this.#toPeriod(period, signal, id) : this.#toOrganisation(REQUEST, id);
    try {
      const staticSummary = REQUEST_WORKFLOWS[workflow];
      await this.#client.workflow.start(workflow, { ...this.#named(workflow, id), args: [id], staticSummary });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }

  figuresMoved(period: Subject): Promise<void> {
    return this.#toPeriod(period, figuresMovedSignal.name);
  }

  catchUp(): Promise<void> {
    return this.#toOrganisation(catchUpSignal.name);
  }

  async wakeNotices(): Promise<void> {
    await this.#client.workflow.signalWithStart('notices', {
      ...this.#named('notices'),
      staticSummary: 'Send notices by mail and webhook',
      signal: catchUpSignal,
    });
  }

  async #toPeriod(period: Subject, signal: string, ...signalArgs: string[]): Promise<void> {
    await this.#client.workflow.signalWithStart('reportingPeriod', {
      ...this.#named('period', period),
      staticSummary: `Close: ${subjectName(period)}`,
      args: [period],
      signal,
      signalArgs,
    });
  }

  async #toOrganisation(signal: string, ...signalArgs: string[]): Promise<void> {
    await this.#client.workflow.signalWithStart('organisation', {
      ...this.#named('organisation'),
      staticSummary: 'Scope, factors, policies, and all else that belongs to no one period',
      signal,
      signalArgs,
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
    const scheduleId = workflowIdOf(this.#taskQueue, 'monthly');
    const handle = this.#client.schedule.getHandle(scheduleId);
    const known = await handle
      .describe()
      .catch((error) => (error instanceof ScheduleNotFoundError ? undefined : Promise.reject(error)));
    if (known?.state.note === state.note) return;
    if (known) return handle.update((before) => ({ ...before, spec, state }));
    const action = { type: 'startWorkflow', workflowType: 'scheduledRun', ...this.#named('scheduled-run') } as const;
    await this.#client.schedule.create({ scheduleId, spec, state, action, policies: { overlap: 'BUFFER_ONE' } });
  }

  /** Ends the runs and the Schedule of the release that used another task queue. Returns the one in use now. */
  async takeOverFrom(taskQueue: string): Promise<string> {
    if (taskQueue !== this.#taskQueue) await endRunsOn(this.#client, taskQueue);
    return this.#taskQueue;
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
