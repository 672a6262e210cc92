// What the operator sets in the environment. docs/deployment.md lists it.
import { readFileSync } from 'node:fs';
import { Refusal } from '../domain/shared/refusal.ts';
import { isLoopback } from '../domain/sources/connections.ts';

/** Any setting can also be the content of the file that NAME_FILE names, which keeps a secret out of the environment. */
export function setting(name: string): string | undefined {
  const file = process.env[`${name}_FILE`];
  if (!file) return process.env[name] || undefined;
  try {
    return readFileSync(file, 'utf8').trim() || undefined;
  } catch (error) {
    throw new Refusal(
      'invalid',
      `${name}_FILE names ${file}, which cannot be read (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

/** The message never repeats the value, which may hold a password. */
export function urlSetting(name: string, schemes: readonly string[]): string | undefined {
  const value = setting(name);
  if (!value || (URL.canParse(value) && schemes.some((scheme) => value.startsWith(`${scheme}://`)))) return value;
  throw new Refusal(
    'invalid',
    `${name} must be an address that starts with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}.`,
  );
}

export function neededSetting(name: string, beside: string): string {
  const value = setting(name);
  if (!value) throw new Refusal('invalid', `${beside} needs ${name} as well.`);
  return value;
}

/** For an address that is sent a secret, or whose word is trusted. */
export function secureUrlSetting(name: string): string | undefined {
  const value = urlSetting(name, ['https', 'http']);
  if (!value || value.startsWith('https:') || isLoopback(new URL(value))) return value;
  throw new Refusal('invalid', `${name} must use https, unless it is on this machine.`);
}

export const hasOutsideTemporal = (): boolean =>
  ['TEMPORAL_ADDRESS', 'TEMPORAL_PROFILE', 'TEMPORAL_CONFIG_FILE'].some((name) => process.env[name]);

/** Where people reach the app, for links. */
export const publicUrl = (): string | undefined =>
  urlSetting('CLOSEBOOK_PUBLIC_URL', ['http', 'https'])?.replace(/\/+$/, '');

export function temporalUiPort(): number | undefined {
  const port = setting('CLOSEBOOK_TEMPORAL_UI_PORT');
  if (!port || (/^[1-9]\d*$/.test(port) && Number(port) <= 65_535)) return port ? Number(port) : undefined;
  throw new Refusal('invalid', 'CLOSEBOOK_TEMPORAL_UI_PORT must be a port, such as 8233.');
}
