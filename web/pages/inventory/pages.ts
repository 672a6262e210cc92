import { BaseYearPage } from './base-year.tsx';
import { DisclosurePage } from './disclosure.tsx';
import { DisclosuresPage } from './disclosures.tsx';
import { InventoryPage } from './inventory.tsx';

export const INVENTORY_PAGES = [
  { path: '/inventory', Component: InventoryPage },
  { path: '/inventory/base-year', Component: BaseYearPage },
  { path: '/inventory/disclosures', Component: DisclosuresPage },
  { path: '/inventory/disclosures/:subject', Component: DisclosurePage },
];
