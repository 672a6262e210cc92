// Outlook's own file. Its library can loop for ever on a damaged one, so it runs in a process of its own.
import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type Content, Unreadable } from '../reader.ts';
import type { Mail } from './mail.ts';

// Run from source, as the tests are, it starts the built file.
const CHILD = fileURLToPath(
  new URL(import.meta.url.endsWith('.ts') ? '../../dist/readers/mail/msg-child.js' : './msg-child.js', import.meta.url),
);
const PATIENCE_MS = 60_000;

/** A workbook of the old kind has the same container. Only a message has streams of this name. */
export const isMsg = (content: Content): boolean =>
  content.startsWith('\xd0\xcf\x11\xe0') && content.bytes.includes(Buffer.from('__substg1.0_', 'utf16le'));

export function readMsg({ bytes }: Content): Promise<Mail> {
  return new Promise((resolve, reject) => {
    const child = fork(CHILD, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      execArgv: ['--max-old-space-size=96'],
      timeout: PATIENCE_MS,
    });
    child.on('message', (mail: Mail) => {
      resolve(mail);
      child.disconnect();
    });
    child.on('error', reject);
    child.on('exit', () => reject(new Unreadable('The Outlook message is damaged or cut short. Save it again.')));
    child.send(bytes, () => {});
  });
}
