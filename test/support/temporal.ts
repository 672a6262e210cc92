import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { getState } from '../../db/work.ts';

const commandLineOf = (pid) => execFileSync('ps', ['-ww', '-o', 'args=', '-p', String(pid)], { encoding: 'utf8' });

export const temporalPid = (installation) => Number(readFileSync(join(installation.data, 'temporal', 'pid'), 'utf8'));

/** The processes that a server has started and that still live. */
export function processesOf(installation) {
  const listing = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,pgid=,stat=,args='], { encoding: 'utf8' });
  const all = [...listing.matchAll(/^ *(\d+) +(\d+) +(\S+) +(.*)$/gm)].map(([, pid, group, state, args]) => ({
    pid: Number(pid),
    group: Number(group),
    state,
    args,
  }));
  return all.filter(({ group, state }) => group === installation.server.pid && !state.startsWith('Z'));
}

/** Works with an installation's Temporal, as anyone on its machine could. */
export async function withTemporal(installation, work) {
  const own = () => `127.0.0.1:${/--port (\d+)/.exec(commandLineOf(temporalPid(installation)))[1]}`;
  const connection = await Connection.connect({ address: installation.env.TEMPORAL_ADDRESS || own() });
  const taskQueue = await installation.inDatabase((tx) => getState(tx, 'task-queue'));
  return work(new Client({ connection }), taskQueue).finally(() => connection.close());
}
