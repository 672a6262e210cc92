import type { Message } from '../domain/notices/notices.ts';

/** A way to reach a person outside the app. A message may be sent twice, and then has the same id. */
export interface Channel {
  send(message: Message): Promise<void>;
}

/** Its message is safe to log and to show. `final` means that trying again cannot help. */
export class NotSent extends Error {
  readonly final: boolean;

  constructor(message: string, final = false) {
    super(message);
    this.final = final;
  }
}
