import { readFile } from 'node:fs/promises';
import { ConnectorFailure, causeOf } from './failure.ts';

export type Environment = Record<string, string | undefined>;

/** Read at each use, so a secret in a file can be changed without a restart. */
export async function readSecret(name: string, env: Environment): Promise<string> {
  const path = env[`${name}_FILE`];
  const text = path
    ? await readFile(path, 'utf8').catch((error) => {
        throw new ConnectorFailure(`The file that ${name}_FILE names cannot be read: ${causeOf(error)}`);
      })
    : env[name];
  const secret = text?.trim();
  if (!secret) throw new ConnectorFailure(`The worker has no secret in ${name} or ${name}_FILE`);
  if (/[^ -~]/.test(secret)) throw new ConnectorFailure(`The secret in ${name} must be one line of plain characters`);
  return secret;
}
