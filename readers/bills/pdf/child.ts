// The reader process. It takes one job at a time from the process that started it.
import { Worker } from 'node:worker_threads';
import type { StoredTemplate } from '../../../domain/bills/template.ts';
import { Unreadable } from '../../reader.ts';
import { proposeJob, readJob } from './document.ts';
import type { Reply, Request } from './process.ts';

new Worker(new URL('./watchdog.js', import.meta.url), { workerData: Number(process.argv[2]) }).unref();

const reply = (message: Reply): void => void process.send?.(message);
let templates: readonly StoredTemplate[] = [];

process.on('message', async ({ propose, ...request }: Request) => {
  templates = request.templates ?? templates;
  const job = { ...request, templates, onScan: (pages: number) => reply({ scanning: pages }) };
  try {
    reply({ result: await (propose ? proposeJob(job, propose.changes) : readJob(job)) });
  } catch (error) {
    reply({
      faults: error instanceof Unreadable ? error.messages : [`The reader stopped unexpectedly: ${String(error)}`],
    });
  }
});
process.on('disconnect', () => process.exit());
