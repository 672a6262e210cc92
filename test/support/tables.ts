/** Rows as CSV, under every column that any of them has. */
export function csv(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value = '') => (/[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  return `${[columns, ...rows.map((row) => columns.map((name) => cell(row[name])))].join('\n')}\n`;
}

export function monthOf(period) {
  const days = new Date(Date.UTC(Number(period.slice(0, 4)), Number(period.slice(5)), 0)).getUTCDate();
  return { start: `${period}-01`, end: `${period}-${days}` };
}

export const bill = (meter, period, invoice, quantity, more = {}) => ({
  meter,
  ...monthOf(period),
  quantity,
  unit: 'kWh',
  invoice,
  line: 1,
  ...more,
});

export const estimate = (meter, period, quantity, more = {}) => ({
  meter,
  ...monthOf(period),
  quantity,
  unit: 'kWh',
  quality: 'estimated',
  ...more,
});
