import { type Client, WorkflowExecutionAlreadyStartedError } from '@temporalio/client';
import { ORGANISATION, ownWorkflowId, periodWorkflowId, SIGNALS, TASK_QUEUE } from './names.ts';

/** Starts and signals the workflows from outside them. Everything here is safe to repeat. */
export class Signaller {
  readonly #client: Client;

  constructor(client: Client) {
    this.#client = client;
  }

  async deliver({ id, type, route }: { id: string; type: string; route: string }): Promise<void> {
    const [, workflow] = route.split(':');
    if (!workflow) return this.#signal(route, type === 'submit' ? SIGNALS.submission : SIGNALS.request, [id]);
    try {
      await this.#client.workflow.start(workflow, {
        workflowId: ownWorkflowId(workflow, id),
        taskQueue: TASK_QUEUE,
        args: [id],
      });
    } catch (error) {
      if (!(error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
    }
  }

  /** `route` is a period, or the organisation. */
  catchUp(route: string): Promise<void> {
    return this.#signal(route, SIGNALS.catchUp, []);
  }

  async #signal(route: string, signal: string, signalArgs: string[]): Promise<void> {
    const [workflow, workflowId, args] =
      route === ORGANISATION ? ['organisation', ORGANISATION, []] : ['periodClose', periodWorkflowId(route), [route]];
    await this.#client.workflow.signalWithStart(workflow, {
      workflowId,
      taskQueue: TASK_QUEUE,
      args,
      signal,
      signalArgs,
    });
  }
}
