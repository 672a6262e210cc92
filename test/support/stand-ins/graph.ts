// SharePoint as Microsoft Graph's reference describes it: "driveItem: delta", "Download a file", "Get access without a user".
import { randomUUID } from 'node:crypto';
import { StandIn } from './server.ts';

const CLIENT = '11111111-2222-4333-8444-555555555555';
export const CLIENT_SECRET = 'Qx8~graph+secret/do-not-leak';

const error = (status, code, message, headers = {}) => [status, { error: { code, message } }, headers];

/** Another origin, as SharePoint's download addresses are. */
class Downloads extends StandIn {
  grants = new Map();

  answer({ query }) {
    const bytes = this.grants.get(query.get('tempauth'));
    return bytes ? [200, bytes, { 'content-length': bytes.length }] : [401, ''];
  }
}

export class Graph extends StandIn {
  downloads = new Downloads();
  tokens = new Set();
  issued = [];
  items = new Map([['root', { id: 'root', name: 'root', root: {}, folder: {} }]]);
  contents = new Map();
  /** Each item as it was at each change, so a delta may give one more than once. */
  changes = [];
  oldestToken = 0;
  pageSize = 2;
  #enumerations = [];

  async start() {
    await this.downloads.start();
    return super.start();
  }

  stop() {
    this.downloads.stop();
    super.stop();
  }

  get settings() {
    const addresses = { graphUrl: this.url, loginUrl: this.url };
    const application = { tenant: 'example.com', client: CLIENT, secret: 'CLOSEBOOK_SECRET_GRAPH' };
    return { kind: 'graph', ...application, drive: 'drives/b!one', folder: 'Bills', ...addresses };
  }

  /** Items carry no path and no cTag, and the eTag changes with any change. */
  change(id, fields) {
    const item = { ...this.items.get(id), ...fields, id, eTag: `"{${id}},${this.changes.length}"` };
    this.items.set(id, item);
    this.changes.push(item);
  }

  addFolder(id, parent = 'root') {
    this.change(id, { name: id, folder: {}, parentReference: { id: parent } });
  }

  put(id, content, parent = 'Bills') {
    this.contents.set(id, Buffer.from(content));
    this.change(id, { name: id, size: Buffer.byteLength(content), file: {}, parentReference: { id: parent } });
  }

  /** A deleted item has no name. Nothing is said of what was inside a folder. */
  remove(id) {
    for (const each of [...this.items.values()]) if (each.parentReference?.id === id) this.items.delete(each.id);
    this.items.delete(id);
    this.changes.push({ id, deleted: {} });
  }

  expireDeltaTokens() {
    this.oldestToken = this.changes.length + 1;
    this.change('root', {});
  }

  #signIn(form) {
    if (form.get('grant_type') !== 'client_credentials' || form.get('scope') !== `${this.url}/.default`)
      return [400, { error: 'invalid_request' }];
    if (form.get('client_id') !== CLIENT || form.get('client_secret') !== CLIENT_SECRET)
      return [
        401,
        { error: 'invalid_client', error_description: `Invalid client secret ${form.get('client_secret')}.` },
      ];
    const token = `eyJ.${randomUUID()}`;
    this.tokens.add(token);
    this.issued.push(token);
    return [200, { token_type: 'Bearer', expires_in: 3599, access_token: token }];
  }

  #delta(path, query) {
    const [link, token] = [`${this.url}${path}`, query.get('token')];
    if (token !== null && Number(token) < this.oldestToken)
      return error(410, 'resyncChangesApplyDifferences', 'Resync required.', { location: `${link}?fresh=1` });
    if (!query.has('page')) {
      const items = token === null ? [...this.items.values()].reverse() : this.changes.slice(Number(token));
      this.#enumerations.push({ items, upTo: this.changes.length });
    }
    const [index, from] = (query.get('page') ?? `${this.#enumerations.length - 1}-0`).split('-').map(Number);
    const { items, upTo } = this.#enumerations[index];
    const to = from + this.pageSize;
    const onward =
      to < items.length
        ? { '@odata.nextLink': `${link}?page=${index}-${to}` }
        : { '@odata.deltaLink': `${link}?token=${upTo}` };
    return [200, { value: items.slice(from, to), ...onward }];
  }

  answer(call) {
    const { method, path, headers, body } = call;
    if (method === 'POST' && path === '/example.com/oauth2/v2.0/token') return this.#signIn(new URLSearchParams(body));
    if (!this.tokens.has(headers.authorization?.replace('Bearer ', '')))
      return error(401, 'InvalidAuthenticationToken', 'The access token has expired.');
    return this.serve(call);
  }

  serve({ path, query }) {
    if (path === '/v1.0/drives/b!one/root/delta') return this.#delta(path, query);
    const id = decodeURIComponent(/^\/v1\.0\/drives\/b!one\/items\/(.+)\/content$/.exec(path)?.[1] ?? '');
    if (!this.items.has(id)) return error(404, 'itemNotFound', 'The resource could not be found.');
    const grant = randomUUID();
    this.downloads.grants.set(grant, this.contents.get(id));
    return [302, '', { location: `${this.downloads.url}/download.aspx?tempauth=${grant}` }];
  }
}
