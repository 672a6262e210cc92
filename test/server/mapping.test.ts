import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';

const installation = sharedInstallation();
const contracts = (line) => installation.cli(['contracts', ...line.split(' ')]);

test('an export is mapped and confirmed from the command line', async () => {
  const path = join(installation.data, 'cards.csv');
  writeFileSync(
    path,
    'Day,Team,Product,Pumped,Flag\n2026-06-13,Quarry,Diesel,60,A\n2026-06-14,Wharf,Diesel,40,A\n2026-06-20,Quarry,Diesel,500,X\n',
  );
  await installation.cli(['import', path]);
  const mapping = '--role Team=meter --exclude Flag=X';
  const { stdout } = await contracts(`preview cards.csv ${mapping}`);
  expect(stdout).toMatch(/Team +meter +Quarry/);
  expect(stdout).toMatch(/2026-06 +diesel +consumed +100/);
  expect(stdout).toContain('--answer unit=TEXT');
  expect((await contracts(`preview cards.csv --role Team=owner`)).status).toBe(1);

  const unanswered = await contracts(`confirm cards.csv ${mapping} --reason Checked`);
  expect([unanswered.status, unanswered.stderr]).toEqual([1, expect.stringContaining('unit: The file gives no unit')]);
  await installation.addMeters('2026-06', ...['Quarry', 'Wharf'].map((meter) => ({ meter, activity: 'diesel' })));
  const confirmed = await contracts(`confirm cards.csv ${mapping} --answer unit=L --reason Checked`);
  expect(confirmed.stdout, confirmed.stderr).toContain('parsed, 2 records');
  expect(await installation.standing('2026-06', 'Quarry')).toBe('actual 60');
});
