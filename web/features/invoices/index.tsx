import type { Feature } from '../feature.ts';
import { BillPanel } from './bill-panel.tsx';
import { LayoutReview } from './layout-review.tsx';
import { Templates } from './templates.tsx';
import './invoices.css';

export const feature: Feature = {
  layoutReview: { template: LayoutReview },
  settingsTabs: [{ name: 'templates', label: 'Bill templates', permission: 'read-evidence', Component: Templates }],
  DocumentPanel: BillPanel,
};
