// A folder of a mailbox, by IMAP. It is opened read-only, so not even the mark for "read" changes.
import { ImapFlow } from 'imapflow';
import { chunks } from '../domain/shared/collections.ts';
import { sha256 } from '../domain/shared/hash.ts';
import { counted } from '../domain/shared/wording.ts';
import { type ImapSettings, isLoopback } from '../domain/sources/connections.ts';
import { fileOfMail, type ListedMail, listingOfMail } from '../domain/sources/mailbox.ts';
import { MOST_SOURCE_FILES } from '../domain/sources/sync.ts';
import { ConnectorFailure, causeOf } from './failure.ts';
import { Service, type Surroundings } from './service.ts';
import { Changed, type Source } from './source.ts';

const TLS_PORT = 993;
const AT_ONCE = 500;

interface ImapError {
  authenticationFailed?: boolean;
  tlsFailed?: boolean;
  responseText?: string;
}

export function imapSource(settings: ImapSettings, surroundings: Surroundings): Source {
  const { host, port, user, folder, senders, since } = settings;
  const server = new Service('The mail server', surroundings);
  let client: ImapFlow | undefined;
  const close = (): void => client?.close();
  surroundings.signal.addEventListener('abort', close);

  function failure(error: unknown): ConnectorFailure {
    if (error instanceof ConnectorFailure) return error;
    const { authenticationFailed, tlsFailed, responseText } = error as ImapError;
    const words = responseText ? `: ${server.quote(responseText)}` : '';
    if (authenticationFailed) return new ConnectorFailure(`The mail server refused the user or the password${words}`);
    if (tlsFailed)
      return new ConnectorFailure('The mail server offers no TLS that is trusted, so no password was sent');
    return new ConnectorFailure(
      words ? `The mail server refused${words}` : `The mail server did not answer: ${causeOf(error)}`,
    );
  }

  async function connect(): Promise<ImapFlow> {
    const secure = port === TLS_PORT;
    client = new ImapFlow({
      host,
      port,
      secure,
      doSTARTTLS: secure ? undefined : !isLoopback(new URL(`https://${host}`)),
      auth: { user, pass: await server.secret(settings.secret) },
      logger: false,
      disableAutoIdle: true,
    });
    // The command that was under way fails with the same cause.
    client.on('error', () => {});
    await client.connect();
    return client;
  }

  /** Servers differ in what stands between a folder and its parent. */
  async function pathOf(imap: ImapFlow): Promise<string> {
    const found = (await imap.list()).find(({ path, delimiter }) =>
      [path, path.replaceAll(delimiter || '/', '/')].some((each) => each.toLowerCase() === folder.toLowerCase()),
    );
    if (!found) throw new ConnectorFailure(`The mailbox has no folder ${folder}`);
    return found.path;
  }

  async function newMail(isKnown: Parameters<Source['list']>[1]): Promise<ListedMail[]> {
    const imap = await connect();
    const { path, uidValidity } = await imap.mailboxOpen(await pathOf(imap), { readOnly: true });
    // A number names one message only within its folder, and until the server renumbers that.
    const series = sha256(`${host} ${user} ${path} ${uidValidity}`).slice(0, 16);
    const keyOf = (uid: number): string => `${series}/${uid}`;
    const uids = await imap.search(since ? { since: new Date(since) } : { all: true }, { uid: true });
    if (!uids) throw new ConnectorFailure('The mail server did not list the folder');
    if (uids.length > MOST_SOURCE_FILES)
      throw new ConnectorFailure(`It holds more than the limit of ${counted(MOST_SOURCE_FILES, 'message')}`);
    const fresh = uids.filter((uid) => !isKnown(fileOfMail({ key: keyOf(uid), subject: '', at: '' })));
    const mails: ListedMail[] = [];
    for (const some of chunks(fresh, AT_ONCE)) {
      const fetched = await imap.fetchAll(some, { envelope: true, size: true, internalDate: true }, { uid: true });
      for (const { uid, envelope, size, internalDate = 0 } of fetched) {
        const [from, subject] = [envelope?.from?.[0]?.address ?? '', envelope?.subject ?? ''];
        mails.push({ key: keyOf(uid), from, subject, size, at: new Date(internalDate).toISOString() });
      }
    }
    return mails;
  }

  const failed = (error: unknown): Promise<never> => Promise.reject(failure(error));
  return {
    list: async (_cursor, isKnown) => listingOfMail(await newMail(isKnown).catch(failed), senders),

    async *read({ key }) {
      const message = await client?.fetchOne(key.split('/')[1] ?? '', { source: true }, { uid: true }).catch(failed);
      if (!client?.usable) throw new ConnectorFailure('The mail server broke off the connection');
      const bytes = message ? message.source : undefined;
      if (!bytes) throw new Changed();
      yield bytes;
    },

    close,
  };
}
