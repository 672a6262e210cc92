import { type Command, Option } from 'commander';
import type { SignInLink } from '../../api/routes/users.ts';
import type { User } from '../../domain/shared/access.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import type { Api } from '../api.ts';
import { action, define, type Invocation, wholeNumber } from '../define.ts';
import { table } from '../output.ts';

const role = (): Option =>
  new Option('--role <role>').choices(['viewer', 'contributor', 'reviewer', 'owner', 'auditor', 'admin']);
const SITES = ['--site <names...>', 'limit the user to these sites'] as const;

const allUsers = (api: Api): Promise<{ users: User[] }> => api.all('/users', 'users');

async function userPath(api: Api, email: string | undefined): Promise<`/users/${string}`> {
  const user = email
    ? (await allUsers(api)).users.find((each) => each.email === email.toLowerCase())
    : await api.get('/me');
  if (!user) throw new Refusal('not-found', `${email} is not a user.`);
  return `/users/${user.id}`;
}

const showUsers = (users: readonly User[]): string[] =>
  table(
    ['Email', 'Name', 'Role', 'Sites'],
    users.map((user) => [
      user.email,
      user.name,
      user.active ? user.role : `${user.role} (off)`,
      user.sites?.join(', ') ?? 'all',
    ]),
  );

function addPeopleCommands(user: Command): void {
  define(user, 'add <email>', 'add a user and print their token', [
    'user add reviewer@example.com --role reviewer',
    'user add depot@example.com --role viewer --site Depot',
  ])
    .addOption(role().makeOptionMandatory())
    .option('--name <name>', 'how sign-offs name them')
    .option(...SITES)
    .action(
      action<{ role: string; name?: string; site?: string[] }, [string]>(
        async ({ api, print, options: { role, name, site } }, email) => {
          print(await api.post('/users', { email, role, name, sites: site }), ({ token }) => [
            `${email} is added as ${role}. Their token is shown this once:`,
            `  export CLOSEBOOK_TOKEN=${token}`,
          ]);
        },
      ),
    );

  define(user, 'list', 'list the users', ['user list']).action(
    action(async ({ api, print }) => print(await allUsers(api), ({ users }) => showUsers(users))),
  );

  define(user, 'set <email>', "change a user's role, name or sites, or switch them off", [
    'user set reviewer@example.com --role owner',
    'user set reviewer@example.com --off',
  ])
    .addOption(role())
    .option('--name <name>')
    .option(...SITES)
    .addOption(new Option('--all-sites', 'lift the limit').conflicts('site'))
    .option('--off', 'end their access; their name stays on what they signed')
    .addOption(new Option('--on', 'restore their access').conflicts('off'))
    .action(
      action<{ role?: string; name?: string; site?: string[]; allSites?: true; off?: true; on?: true }, [string]>(
        async ({ api, print, options }, email) => {
          const change = {
            role: options.role,
            name: options.name,
            sites: options.allSites ? null : options.site,
            active: options.off ? false : options.on,
          };
          print(await api.patch(await userPath(api, email), change), (changed) => showUsers([changed]));
        },
      ),
    );
}

function printLink({ folder, print }: Invocation<unknown>, link: SignInLink): void {
  const { CLOSEBOOK_PUBLIC_URL, CLOSEBOOK_URL } = process.env;
  const server = CLOSEBOOK_PUBLIC_URL || CLOSEBOOK_URL || (folder.readServerFile().url ?? '');
  print({ ...link, url: server.replace(/\/+$/, '') + link.path }, ({ user, url, expiresAt }) => [
    `${user.email} can set up their sign-in at this link, once, until ${expiresAt.slice(0, 16).replace('T', ' ')} UTC:`,
    `  ${url}`,
  ]);
}

function addLinkCommands(user: Command): void {
  define(user, 'invite <email>', 'add a user and print their one-time link to the web app', [
    'user invite owner@example.com --role owner',
  ])
    .addOption(role().makeOptionMandatory())
    .option('--name <name>', 'how sign-offs name them')
    .option(...SITES)
    .action(
      action<{ role: string; name?: string; site?: string[] }, [string]>(async (call, email) => {
        const { role, name, site } = call.options;
        printLink(call, await call.api.post('/invitations', { email, role, name, sites: site }));
      }),
    );
  define(user, 'link [email]', 'print a one-time link at which a user (by default, you) chooses a new password', [
    'user link owner@example.com',
  ]).action(
    action<object, [string | undefined]>(async (call, email) =>
      printLink(call, await call.api.post(`${await userPath(call.api, email)}/link`, {})),
    ),
  );
}

function addTokenCommands(token: Command): void {
  const WHOSE = ['--user <email>', "as an admin: another user's"] as const;
  define(token, 'add <name>', 'make a token that acts as you', ['token add "Power BI"']).action(
    action<object, [string]>(async ({ api, print }, name) =>
      print(await api.post('/me/tokens', { name }), (made) => [made.token]),
    ),
  );
  define(token, 'list', 'list tokens', ['token list'])
    .option(...WHOSE)
    .action(
      action<{ user?: string }>(async ({ api, print, options }) => {
        print(await api.get(`${await userPath(api, options.user)}/tokens`), ({ tokens }) =>
          table(
            ['Id>', 'Name', 'Made'],
            tokens.map(({ id, name, createdAt }) => [String(id), name, createdAt.slice(0, 10)]),
          ),
        );
      }),
    );
  define(token, 'revoke', 'revoke a token', ['token revoke 3'])
    .argument('<id>', 'as token list shows it', wholeNumber)
    .option(...WHOSE)
    .action(
      action<{ user?: string }, [string]>(async ({ api, print, options }, id) => {
        print(await api.delete(`${await userPath(api, options.user)}/tokens/${id}`), () => [`Token ${id} is revoked.`]);
      }),
    );
}

export function addUserCommands(program: Command): void {
  const user = program.command('user').description('people and their roles');
  addPeopleCommands(user);
  addLinkCommands(user);
  addTokenCommands(program.command('token').description('API tokens'));
}
