// Who may call what is written out here, so that a new route or a change of access fails until it is agreed here too.
import { beforeAll, expect, test } from 'vitest';
import { ROUTES } from '../../api/routes/index.ts';
import { sharedInstallation } from '../support/installation.ts';

const ROLES = ['viewer', 'contributor', 'reviewer', 'owner', 'auditor', 'admin'];
const EVIDENCE = ['contributor', 'reviewer', 'owner', 'auditor', 'admin'];
const UPLOADERS = ['contributor', 'reviewer', 'owner', 'admin'];
const REVIEWERS = ['reviewer', 'owner', 'admin'];

const OPEN = `GET /health, GET /health/ready, GET /session, POST /session, POST /links/check, POST /links/accept,
  POST /links/visit, POST /sign-on, GET /sign-on/return, GET /feeds/{file}`;

/** The roles, the routes that a user with some sites may call too, and those that need all sites. */
const ACCESS = [
  [
    ROLES,
    `GET /periods, GET /periods/{period}, GET /periods/{period}/explanation, GET /periods/{period}/trace,
    GET /periods/{period}/timeline, GET /periods/{period}/checks, GET /periods/{period}/estimates, GET /estimates,
    GET /items, GET /items/{item}, GET /items/{item}/effect, GET /decisions, GET /meters, GET /sites, GET /policies,
    GET /factors, GET /factors/tasks, GET /certificates, GET /years, GET /years/{year}, GET /overview, GET /coverage,
    GET /facts/{file}, GET /fact-links, POST /fact-links, DELETE /fact-links/{link}, GET /blank-tables/{table},
    GET /notices, POST /notices/read, GET /me, POST /me/password, POST /me/tokens, GET /users/{user}/tokens,
    DELETE /users/{user}/tokens/{token}, DELETE /session, GET /requests/{id}, GET /openapi.json,
    GET /inventory/{months}, GET /cost/{months}, GET /years/{year}/timeline`,
    `GET /factors/changes, GET /destinations, GET /periods/{period}/handoffs, GET /schedule,
    GET /periods/{period}/board-report, GET /periods/{period}/board-report.html,
    GET /entities, GET /denominators, GET /base-year/{year}, GET /target, GET /disclosures/{year}/{profile}, GET /bridge,
    GET /disclosures/{year}, GET /months/{months}, GET /years/{year}/close`,
  ],
  [
    EVIDENCE,
    `GET /documents, GET /documents/{document}, GET /documents/{document}/original, GET /documents/{document}/pages,
    GET /documents/{document}/pages/{page}, GET /documents/{document}/rows, POST /documents/{document}/proposal,
    GET /templates, GET /templates/{id}, GET /removals, GET /removals/kept`,
    `GET /pack-key, GET /change-log, GET /audit, GET /audit/{subject}, GET /audit/{subject}/known-since,
    GET /audit/{subject}/cut-off, GET /audit/{subject}/payables, GET /audit/{subject}/samples, GET /samples/{sample},
    GET /queries, GET /audit/{subject}/own-work,
    GET /packs/{subject}, GET /certificates/{claim}/evidence, GET /contracts, GET /contracts/{contract}, GET /sources,
    GET /documents/{document}/checks, GET /documents/{document}/diff, GET /documents/{document}/sql`,
  ],
  [
    UPLOADERS,
    'POST /imports, GET /imports, POST /imports/{id}/cancel, GET /periods/{period}/missing, POST /entries',
    'POST /syncs',
  ],
  [
    REVIEWERS,
    `POST /decisions, POST /items/{item}/undo, POST /records/{record}/correct, POST /records/{record}/withdraw,
    POST /documents/{document}/withdraw, POST /documents/{document}/overrule, POST /periods/{period}/notes,
    POST /periods/{period}/estimates, POST /removals/answers`,
    `POST /periods/{period}/submit, POST /periods/{period}/return, POST /years/{year}/submit, POST /years/{year}/return,
    POST /templates, POST /contracts, POST /contracts/{contract}/retire, POST /contracts/{contract}/control-totals,
    POST /documents/{document}/contract-preview, POST /periods/{period}/handoffs/check, POST /months/{months}/submit,
    POST /months/{months}/return`,
  ],
  [
    ['owner', 'admin'],
    '',
    `POST /periods/{period}/approve, POST /periods/{period}/revise, POST /periods/{period}/keep,
    POST /years/{year}/approve, POST /meters, POST /meters/import, POST /meters/confirm, POST /policies, POST /factors,
    POST /factors/import, POST /factors/stated, POST /factors/withdraw, POST /factors/tasks, POST /certificates, POST /certificates/evidence,
    POST /certificates/{claim}/withdraw, POST /records/{record}/split, POST /periods/{period}/handoffs, POST /schedule,
    POST /schedule/run, POST /meters/rename, POST /meters/merge, POST /meters/remove, POST /sites/rename,
    POST /sites/merge, POST /sites/remove,
    POST /entities, POST /entities/import, POST /entities/remove, POST /denominators, POST /years/{year}/keep,
    POST /years/{year}/revise, POST /months/{months}/approve, POST /months/{months}/revise`,
  ],
  [['reviewer', 'owner', 'auditor', 'admin'], '', 'POST /audit/{subject}/payables, POST /queries/{query}/replies'],
  [
    ['auditor', 'admin'],
    '',
    'POST /audit/{subject}/samples, POST /samples/{sample}/marks, POST /queries, POST /queries/{query}/close',
  ],
  [['auditor', 'admin'], 'GET /users', 'GET /check, GET /metrics'],
  [
    ['admin'],
    '',
    `POST /users, PATCH /users/{user}, POST /users/{user}/link, POST /invitations, POST /sources, DELETE /sources/{name},
    POST /destinations, DELETE /destinations/{name}, POST /rebuild`,
  ],
];

const routesIn = (list) => list.split(/,\s*/).filter(Boolean);
const books = sharedInstallation();
// An admin cannot be limited to sites.
const LOCAL = ROLES.filter((role) => role !== 'admin');

beforeAll(async () => {
  for (const role of ['viewer', 'contributor', 'auditor']) await books.addUser(role);
  for (const role of LOCAL) await books.addUser(`local-${role}`, role, ['Depot']);
});

/** The parameters name nothing, so whoever is let in meets a later refusal or changes nothing. */
async function statusOf(route, token) {
  const [method, path] = route.split(' ');
  const response = await fetch(`${books.url}/api/v1${path.replace(/\{\w+\}/g, 'none')}`, {
    method,
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: method === 'GET' ? undefined : '{"unknown":true}',
  });
  await response.arrayBuffer();
  return response.status;
}

test('the table names every route once', () => {
  const named = [OPEN, ...ACCESS.flatMap(([, ...lists]) => lists)].flatMap(routesIn);
  expect(named.sort()).toEqual(ROUTES.map(({ method, path }) => `${method.toUpperCase()} ${path}`).sort());
});

test('every route lets in just its roles, with all sites and with some, and nobody without a login', async () => {
  const [expected, found] = [{}, {}];
  for (const [roles, someSites, allSites] of ACCESS) {
    for (const route of [someSites, allSites].flatMap(routesIn)) {
      const local = routesIn(someSites).includes(route) ? LOCAL.filter((role) => roles.includes(role)) : [];
      expected[route] = { stranger: 401, admitted: [...roles, ...local.map((role) => `local-${role}`)] };
      found[route] = { stranger: await statusOf(route), admitted: [] };
      for (const name of [...ROLES, ...LOCAL.map((role) => `local-${role}`)]) {
        const status = await statusOf(route, books.tokens[name]);
        expect([route, name, status < 500 && status !== 401]).toEqual([route, name, true]);
        if (status !== 403) found[route].admitted.push(name);
      }
    }
  }
  expect(found).toEqual(expected);
});
