import { expect, test } from 'vitest';
import { raiseNotices } from '../../db/notices.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill, csv } from '../support/tables.ts';

const books = sharedInstallation();

/** A person with a token and a fact link, and the statuses that those two now get. */
async function holder(name) {
  await books.addUser(name, 'viewer');
  const { id } = await books.as(name).get('/me');
  const { paths } = await books.as(name).post('/fact-links', { name: 'Power BI' });
  const headers = { authorization: `Bearer ${books.tokens[name]}` };
  const statuses = async () => [
    (await fetch(`${books.url}/api/v1/me`, { headers })).status,
    (await fetch(books.url + paths[0])).status,
  ];
  return { id, statuses };
}

async function choosePassword(id) {
  const { path } = await books.api.post(`/users/${id}/link`, {});
  await books.api.post('/links/accept', { secret: path.split('#')[1], password: 'a few unrelated words' });
}

test('a first password ends nothing, and a reset ends tokens and fact links', async () => {
  const { id, statuses } = await holder('forgetful');
  await choosePassword(id);
  expect(await statuses()).toEqual([200, 200]);
  await choosePassword(id);
  expect(await statuses()).toEqual([401, 401]);
});

test('switching a person on again brings none of them back', async () => {
  const { id, statuses } = await holder('leaver');
  for (const active of [false, true]) await books.api.patch(`/users/${id}`, { active });
  expect(await statuses()).toEqual([401, 401]);
});

test('sites come from the scope, and notices and originals follow the present ones', async () => {
  await books.addMeters('2026-01', { meter: 'Depot' }, { meter: 'Yard' });
  await books.addUser('mover', 'contributor');
  const mover = books.as('mover');
  const { id } = await mover.get('/me');
  const { documents } = await books.upload({ 'y.csv': csv([bill('Yard', '2026-01', 'Y-1', 5)]) }, '/imports', mover);
  const notice = { user: id, key: 'one', kind: 'moved', period: '2026-01', text: 'Yard rose.' };
  await books.inDatabase((tx) => raiseNotices(tx, [notice], new Date().toISOString()));
  expect((await mover.get('/notices')).unread).toBe(1);

  await expect(books.api.patch(`/users/${id}`, { sites: ['Deopt'] })).rejects.toThrow('The sites are Depot and Yard');
  expect((await books.api.patch(`/users/${id}`, { sites: ['depot'] })).sites).toEqual(['Depot']);
  expect(await mover.get('/notices')).toMatchObject({ notices: [], unread: 0 });
  await expect(mover.get(`/documents/${documents[0].sha256}/original`)).rejects.toMatchObject({ code: 'forbidden' });
});

test('a reset of the first admin ends the terminal’s token too, and commands carry on with a new one', async () => {
  const { id } = await books.api.get('/me');
  await choosePassword(id);
  await choosePassword(id);
  await expect(books.api.get('/me')).rejects.toMatchObject({ code: 'unauthenticated' });
  expect((await books.cli(['user', 'list'])).status).toBe(0);
});
