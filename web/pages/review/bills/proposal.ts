import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Field } from '../../../../domain/bills/pointing.ts';
import type { Proposal } from '../../../../domain/bills/proposal.ts';
import type { Changes } from '../../../../domain/bills/template.ts';
import { api } from '../../../api.ts';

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
