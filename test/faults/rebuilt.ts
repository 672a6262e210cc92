import assert from 'node:assert/strict';

/** Fails unless what was calculated change by change is what `rebuild` makes from nothing. */
export async function requireSameAsRebuilt(book) {
  const derived = () =>
    book.read(async (tx) => [
      await tx('meter_months').orderBy(['meter', 'period']),
      await tx('items').orderBy(['owner', 'id']),
    ]);
  const before = await derived();
  await book.context.db.write(async (tx) => {
    for (const table of ['meter_months', 'items', 'meter_patterns']) await tx(table).delete();
  });
  await book.ask('rebuild', {});
  const after = await derived();
  for (const [table, rows] of before.entries()) {
    for (const [index, row] of rows.entries()) assert.deepEqual(row, after[table][index]);
    assert.equal(rows.length, after[table].length);
  }
}
