// Ways to write a row that leave its meaning alone. Each returns the cells that it changes.
const numbers = (spell) => (row) =>
  Object.fromEntries(['invoice', 'corrects'].filter((name) => row[name]).map((name) => [name, spell(row[name])]));

export const CLERKS = {
  lowerCase: numbers((number) => number.toLowerCase()),
  noZeros: numbers((number) => number.replace(/-0+/, '-')),
  spaces: numbers((number) => number.replace('-', ' ')),
  legalName: ({ supplier }) => supplier && { supplier: `${supplier.toUpperCase()} Pty. Ltd.` },
  noAccount: () => ({ account: undefined }),
  channelInCapitals: ({ channel }) => channel && { channel: channel.toUpperCase().replace('-', ' ') },
  largerUnit: ({ unit, quantity }) =>
    ['kWh', 'L'].includes(unit) && { unit: unit === 'L' ? 'kL' : 'MWh', quantity: quantity / 1000 },
};
