// The options that correct how a bill is read, as pointing at the page does in the app.
import { type Command, InvalidArgumentError } from 'commander';
import { anchorFor, pointedAt, type Target, type Value } from '../../domain/bills/pointing.ts';
import type { Proposal } from '../../domain/bills/proposal.ts';
import { type Correction, correctionSchema, TEMPLATE_FIELDS } from '../../domain/bills/template.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { validated } from '../../domain/shared/validation.ts';
import type { Api } from '../api.ts';
import { readJson } from '../files.ts';

type Pair = [name: string, value: string];

export interface CorrectionOptions {
  correction?: string;
  point?: Pair[];
  addQuantity?: string[];
  product?: Pair[];
  set?: Pair[];
}

const FIELDS = ['quantity', ...TEMPLATE_FIELDS];
const SETTINGS = ['supplier', 'kind', 'holds', 'activity', 'dateOrder', 'decimalMark', 'endDate', 'currency'];

const pairsOf =
  (names?: readonly string[]) =>
  (given: string, earlier: Pair[] = []): Pair[] => {
    const [, name, value] = /^([^=]+)=(.+)$/.exec(given) ?? [];
    if (name && value && (!names || names.includes(name))) return [...earlier, [name, value]];
    throw new InvalidArgumentError(`Expected NAME=VALUE${names ? `, where NAME is one of ${names.join(', ')}` : ''}.`);
  };

export const withCorrectionOptions = (command: Command): Command =>
  command
    .option('--point <field=text>', `take a field from the value printed so: ${FIELDS.join(', ')}`, pairsOf(FIELDS))
    .option('--add-quantity <text...>', 'add the figures printed so to the quantity pointed at')
    .option('--product <words=activity>', 'say what a product is, such as lpg, or none', pairsOf())
    .option('--set <name=value>', `change a setting of the template: ${SETTINGS.join(', ')}`, pairsOf(SETTINGS))
    .option('--correction <file>', 'a JSON file that says how the proposal should differ');

/** Of the places where it is printed, one whose label is its alone is the surest to be found on the next bill. */
function printedAs({ values }: Proposal, target: Target, text: string): Value {
  const found = values.filter((value) => value.text === text && anchorFor(target, value));
  const value = found.find((each) => !anchorFor(target, each)?.nth) ?? found[0];
  if (!value)
    throw new Refusal('not-found', `No labelled value on the bill is printed as "${text}". Type it as it stands.`);
  return value;
}

/** The correction that the options spell out, and how the bill then reads. */
export async function corrected(
  api: Api,
  path: `/documents/${string}`,
  { correction: file, point = [], addQuantity = [], product = [], set = [] }: CorrectionOptions,
): Promise<{ correction: Correction; proposal: Proposal }> {
  const given = validated(correctionSchema, file ? readJson(file) : {});
  const proposal = await api.post(`${path}/proposal`, { template: given.template });
  const { template: draft } = proposal;
  if ([point, addQuantity, product, set].flat().length === 0) return { correction: given, proposal };
  if (!draft) throw new Refusal('invalid', 'An e-invoice has no template. Correct it with typed lines.');

  let changes = { ...given.template, ...Object.fromEntries(set) };
  for (const [target, text] of [...point, ...addQuantity.map((each) => ['another-quantity', each])] as [
    Target,
    string,
  ][]) {
    const template = { ...draft, ...changes };
    if (target === 'another-quantity' && template.quantities.length === 0)
      throw new Refusal('invalid', 'Give the first figure with --point quantity=TEXT, and add the others to it.');
    changes = { ...changes, ...pointedAt(template, target, printedAs(proposal, target, text)) };
  }
  if (product.length > 0)
    changes.products = [
      ...product.map(([words, activity]) => ({ words, activity: activity === 'none' ? null : activity })),
      ...draft.products.filter(({ words }) => !product.some(([named]) => named === words)),
    ];
  const correction = validated(correctionSchema, { ...given, template: changes });
  return { correction, proposal: await api.post(`${path}/proposal`, { template: correction.template }) };
}
