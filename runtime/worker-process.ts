// The worker that `serve` starts. SQLite calls block, so it does not share the API's process.
import { DataFolder } from './data-folder.ts';
import { runWorker } from './worker.ts';

// If the server is killed, its worker must not live on.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));

const [folder, address = ''] = process.argv.slice(2);
await runWorker({ folder: new DataFolder(folder), address, identity: 'closebook serve' }, () =>
  process.send?.('ready'),
);
process.exit(0);
