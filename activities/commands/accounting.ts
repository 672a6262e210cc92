import { claimCertificates, withdrawCertificates } from './certificates.ts';
import { assignFactor, splitRecord, stateFactor } from './methods.ts';
import { approveYear, returnYear, submitYear } from './years.ts';

export const accountingHandlers = {
  'state-factor': stateFactor,
  'assign-factor': assignFactor,
  'split-record': splitRecord,
  'claim-certificates': claimCertificates,
  'withdraw-claim': withdrawCertificates,
  'submit-year': submitYear,
  'return-year': returnYear,
  'approve-year': approveYear,
};
