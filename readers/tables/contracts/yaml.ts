import { Document, isScalar, parseDocument, visit } from 'yaml';
import { type Contract, contractSchema } from '../../../domain/contracts/contract.ts';
import { Refusal } from '../../../domain/shared/refusal.ts';
import { validated } from '../../../domain/shared/validation.ts';

/** Takes YAML, or the same as an object. */
export function contractFrom(given: unknown): Contract {
  if (typeof given !== 'string') return validated(contractSchema, given);
  const document = parseDocument(given);
  const [error] = document.errors;
  if (error)
    throw new Refusal('invalid', `The contract is not valid YAML: ${error.message.split('\n')[0]?.replace(/:$/, '')}.`);
  visit(document, {
    // An unquoted meter number such as 00123 must keep its zeros, and a long one its digits.
    Scalar(_, node) {
      if (
        typeof node.value === 'number' &&
        node.source &&
        String(node.value) !== node.source &&
        /^\d+$/.test(node.source)
      )
        node.value = node.source;
    },
    Alias() {
      throw new Refusal(
        'invalid',
        'A contract cannot use YAML aliases. Put text that starts with * in quotation marks.',
      );
    },
  });
  return validated(contractSchema, document.toJS());
}

export function yamlOf(contract: Contract): string {
  const stated = Object.entries(validated(contractSchema, contract)).filter(
    ([name, value]) => name === 'otherColumns' || !['[]', '{}'].includes(JSON.stringify(value)),
  );
  const document = new Document(Object.fromEntries(stated), { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node) {
      node.flow = node.items.every(isScalar);
    },
  });
  return document.toString({ lineWidth: 100, flowCollectionPadding: false });
}
