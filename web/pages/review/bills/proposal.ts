import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import type { Correction, Template } from '../../../../domain/bills/template.ts';
import { api } from '../../../api.ts';

export type Changes = NonNullable<Correction['template']>;
export type Field = Proposal['marks'][number]['field'];
export type Value = Proposal['values'][number];

export const FIELD_NAMES: Record<Field, string> = {
  invoice: 'Invoice',
  account: 'Account',
  meter: 'Meter',
  start: 'Start',
  end: 'End',
  quantity: 'Quantity',
  corrects: 'Corrects',
};

export function useProposal(document: string, changes?: Changes): UseQueryResult<Proposal> {
  return useQuery({
    queryKey: ['proposal', document, changes],
    queryFn: () => api.post(`/documents/${document}/proposal`, { template: changes }),
    placeholderData: keepPreviousData,
    // Reading a scan again is slow, and only a change made here can alter the answer.
    staleTime: 'static',
    gcTime: 0,
  });
}

export const anchorFor = (field: Field, { anchors }: Value): Value['anchors']['code'] =>
  anchors[field === 'quantity' ? 'quantity' : field === 'start' || field === 'end' ? 'date' : 'code'];

/** What pointing at a value changes. Quantities gather, as a bill may print its bands and no total. */
export function pointedAt(template: Template, field: Field, value: Value, isFirst: boolean): Changes {
  const anchor = anchorFor(field, value);
  if (!anchor) return {};
  if (field !== 'quantity') return { fields: { ...template.fields, [field]: anchor } };
  return {
    holds: template.holds === 'nothing' ? 'metered' : template.holds,
    quantities: [...(isFirst ? [] : template.quantities), { ...anchor, unit: value.unit }],
  };
}
