// A real IMAP server on loopback: Dovecot, with one mailbox in a folder of its own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ImapFlow } from 'imapflow';
import { vi } from 'vitest';

const PROGRAM = '/usr/sbin/dovecot';
export const hasDovecot = existsSync(PROGRAM);
export const MAIL_PASSWORD = 'imap-secret-do-not-leak';

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

export async function startDovecot() {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'closebook-imap-')), await freePort()];
  // Dovecot will not keep mail as root.
  const user = process.getuid() === 0 ? 'nobody' : userInfo().username;
  const [uid, gid, group] = ['-u', '-g', '-gn'].map((flag) => `${execFileSync('id', [flag, user])}`.trim());
  chmodSync(folder, 0o755);
  mkdirSync(join(folder, 'home'));
  chownSync(join(folder, 'home'), Number(uid), Number(gid));
  writeFileSync(
    join(folder, 'dovecot.conf'),
    `base_dir = ${folder}/run
state_dir = ${folder}/state
log_path = ${folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
auth_failure_delay = 0
first_valid_uid = 1
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
mail_location = maildir:~/mail
passdb {
  driver = static
  args = password=${MAIL_PASSWORD}
}
userdb {
  driver = static
  args = uid=${uid} gid=${gid} home=${folder}/home/%n
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${port}
  }
}
`,
  );
  const server = spawn(PROGRAM, ['-F', '-c', join(folder, 'dovecot.conf')], { stdio: 'inherit' });

  /** Works in the mailbox as its owner would. */
  async function asOwner(work) {
    const auth = { user: 'bills', pass: MAIL_PASSWORD };
    const client = new ImapFlow({ host: '127.0.0.1', port, secure: false, auth, logger: false });
    await client.connect();
    return work(client).finally(() => client.logout());
  }
  await vi.waitFor(() => asOwner(async () => {}), { timeout: 30_000, interval: 200 });
  return {
    asOwner,
    settings: { kind: 'imap', host: '127.0.0.1', port, user: 'bills', secret: 'CLOSEBOOK_SECRET_MAILBOX' },
    async stop() {
      server.kill();
      await once(server, 'exit');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
