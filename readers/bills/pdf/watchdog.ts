// A thread beside the reader, which may be too busy to look after itself. A limit on the heap would miss
// buffers and pictures, so this watches all the memory of the process.
import { writeSync } from 'node:fs';
import { workerData as mostBytes } from 'node:worker_threads';

const parent = process.ppid;

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > mostBytes;
  if (isTooLarge) writeSync(2, 'out of memory\n');
  if (isTooLarge || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
}, 50);
