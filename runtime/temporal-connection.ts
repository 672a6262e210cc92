import { loadClientConnectConfig } from '@temporalio/envconfig';
import { Refusal } from '../domain/shared/refusal.ts';
import { hasOutsideTemporal, setting } from './settings.ts';

export type TemporalTarget = ReturnType<typeof loadClientConnectConfig>;

/** Without an address, the Temporal that its own standard settings name. */
export function temporalTarget(address?: string): TemporalTarget {
  if (address) return { connectionOptions: { address }, namespace: 'default' };
  if (!hasOutsideTemporal())
    throw new Refusal('invalid', 'Set TEMPORAL_ADDRESS to your Temporal service. "closebook serve" needs none.');
  const apiKey = setting('TEMPORAL_API_KEY');
  return loadClientConnectConfig({
    overrideEnvVars: { ...(process.env as Record<string, string>), ...(apiKey && { TEMPORAL_API_KEY: apiKey }) },
  });
}

export function unreachable({ connectionOptions }: TemporalTarget): (error: Error) => never {
  return (error) => {
    throw new Refusal('unavailable', `Temporal at ${connectionOptions.address} does not answer: ${error.message}`);
  };
}
