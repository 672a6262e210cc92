import type { Feature } from '../feature.ts';
import { ContractPage } from './contract.tsx';
import { ContractReview } from './contract-review.tsx';
import { ContractList } from './contracts.tsx';
import { DeliveryPanel } from './delivery.tsx';
import './exports.css';

export const feature: Feature = {
  routes: [{ path: '/contracts/:id', Component: ContractPage }],
  layoutReview: { contract: ContractReview },
  settingsTabs: [
    { name: 'contracts', label: 'Contracts', permission: 'read-evidence', allSites: true, Component: ContractList },
  ],
  DocumentPanel: DeliveryPanel,
};
