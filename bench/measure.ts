import { existsSync, readFileSync } from 'node:fs';

/** One line of the result. */
export interface Finding {
  work: string;
  measured: string;
  against: string;
  ratio: number | null;
  most: number | null;
}

export async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export const percentile95 = (times: readonly number[]): number =>
  times.toSorted((a, b) => a - b)[Math.ceil(times.length * 0.95) - 1] ?? Number.NaN;

export const median = (times: readonly number[]): number =>
  times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

export const time = (taken: number): string => (taken < 1 ? `${Math.round(taken * 1000)} ms` : `${taken.toFixed(1)} s`);

export function compared(work: string, taken: number, peer: string, its: number | null, most: number | null): Finding {
  const against = its === null ? `${peer} is not installed` : `${peer}, ${time(its)}`;
  return { work, measured: time(taken), against, ratio: its && taken / its, most };
}

export function mustEqual(what: string, found: unknown, expected: unknown): void {
  if (String(found) !== String(expected)) throw new Error(`${what} is ${found}, and should be ${expected}.`);
}

export const say = (news: string): void => console.error(`${news}…`);

/** Empty once the process has ended. */
function procFile(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function descendantsOf(pid: string): string[] {
  const children = procFile(`${pid}/task/${pid}/children`).split(' ').filter(Boolean);
  return [...children, ...children.flatMap(descendantsOf)];
}

/** Of the server, its worker, their readers and the command. Temporal's server is not the product's own. */
const residentMegabytes = (): number =>
  descendantsOf(String(process.pid))
    .map((pid) => procFile(`${pid}/status`))
    .filter((status) => !/^Name:\s*temporal/.test(status))
    .reduce((total, status) => total + Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024, 0);

/** The peak is sampled ten times a second, and is null where there is no /proc to read it from. */
export async function secondsAndPeak(work: () => Promise<unknown>): Promise<[taken: number, megabytes: number | null]> {
  let peak = 0;
  const sampling = setInterval(() => {
    peak = Math.max(peak, residentMegabytes());
  }, 100);
  const taken = await seconds(work).finally(() => clearInterval(sampling));
  return [taken, existsSync('/proc/self/status') ? Math.round(peak) : null];
}

export const memory = (work: string, megabytes: number | null, limit: number | null = null): Finding => ({
  work: `${work}: peak memory`,
  measured: megabytes === null ? 'not measured' : `${megabytes} MB`,
  against: limit ? `${limit} MB` : '',
  ratio: megabytes && limit && megabytes / limit,
  most: limit && 1,
});
