// A mailbox as Microsoft Graph's reference describes it: "List messages", "Get MIME content", "Immutable identifiers".
import { Graph } from './graph.ts';

const MAILBOX = '/v1.0/users/bills%40example.com/';

export class GraphMail extends Graph {
  /** Each has `id`, `folder`, `from`, `at` and `bytes`. */
  messages = [];

  get settings() {
    const { drive: _, ...application } = super.settings;
    return { ...application, kind: 'graph-mail', mailbox: 'bills@example.com', folder: 'Inbox/Bills' };
  }

  serve({ path, query, headers }) {
    // Unless immutable ids are asked for, an id changes with the folder.
    const idOf = ({ id, folder }) => (headers.prefer === 'IdType="ImmutableId"' ? id : `${folder}-${id}`);
    const [kind, id, part] = path.replace(MAILBOX, '').split('/').map(decodeURIComponent);
    if (kind === 'mailFolders' && id === 'inbox' && part === 'childFolders')
      return [200, { value: [{ id: 'AAMk/bills=', displayName: 'Bills' }] }];
    if (kind === 'mailFolders' && part === 'messages') {
      const since = /^receivedDateTime ge (\S+)$/.exec(query.get('$filter'))?.[1] ?? '';
      const all = this.messages.filter(({ folder, at }) => folder === id && at >= since).reverse();
      const from = Number(query.get('$skip'));
      const value = all.slice(from, from + this.pageSize).map((message) => ({
        id: idOf(message),
        subject: 'Your bill',
        receivedDateTime: message.at,
        from: { emailAddress: { address: message.from } },
      }));
      query.set('$skip', from + this.pageSize);
      const more = from + this.pageSize < all.length;
      return [200, { value, ...(more && { '@odata.nextLink': `${this.url}${path}?${query}` }) }];
    }
    const message = kind === 'messages' && part === '$value' && this.messages.find((each) => idOf(each) === id);
    return message ? [200, message.bytes] : [404, { error: { code: 'ErrorItemNotFound', message: 'Not found.' } }];
  }
}
