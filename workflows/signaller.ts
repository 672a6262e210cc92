import { type Client, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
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

  async deliver({ id, type, route }: { id: string; type: string; route: string }): Promise<void> {
    const [, workflow] = route.split(':');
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
