import { expect, test } from 'vitest';
import { mayUsePassword, whoSignsOn } from '../../domain/shared/sign-on.ts';

const [pat, sam, gone] = [1, 2, 3].map((id) => ({ id, active: id !== 3 }));
const vouched = { email: 'pat@example.com' };

test.each([
  [vouched, { addressed: { user: pat, hasAccount: false } }, pat],
  [vouched, { addressed: { user: pat, hasAccount: true } }, 'other-account'],
  [vouched, { addressed: { user: gone, hasAccount: false } }, 'not-invited'],
  [vouched, { known: sam, addressed: { user: pat, hasAccount: false } }, sam],
  [vouched, { known: gone, addressed: { user: pat, hasAccount: false } }, 'not-invited'],
  [vouched, { known: pat, invited: null }, 'stale-link'],
  [vouched, {}, 'not-invited'],
  [{}, {}, 'unverified'],
  [{}, { invited: pat }, pat],
  [{}, { invited: pat, known: sam }, 'account-taken'],
])('%j among %j signs on as %j', (identity, candidates, expected) => {
  expect(whoSignsOn(identity, candidates)).toEqual(expected);
});

test('with single sign-on, only admins and auditors have passwords', () => {
  const roles = ['viewer', 'contributor', 'reviewer', 'owner', 'auditor', 'admin'];
  expect(roles.filter((role) => mayUsePassword({ role }, true))).toEqual(['auditor', 'admin']);
  expect(roles.filter((role) => mayUsePassword({ role }, false))).toEqual(roles);
});
