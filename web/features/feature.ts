import type { ComponentType } from 'react';
import type { Permission } from '../../domain/access.ts';
import type { Item } from '../../domain/item.ts';
import type { DocumentDetail } from '../../reports/documents.ts';
import type { Report } from '../../reports/report.ts';
import type { IconName } from '../kit/icon.tsx';

/** Who is shown something. The API decides who may do it. */
export interface Audience {
  permission?: Permission;
  allSites?: true;
}

export interface NavigationEntry extends Audience {
  to: string;
  label: string;
  icon: IconName;
}

export interface SettingsTab extends Audience {
  /** Shown at `/settings/NAME`. */
  name: string;
  label: string;
  Component: ComponentType;
}

export interface CellProps {
  period: string;
  meter: Report['meters'][number];
  /** Closes the cell's dialog. */
  onDone(): void;
}

export interface LayoutReviewProps {
  item: Item;
  /** Moves the inbox on to its next item. */
  onDecided(): void;
}

/** What one part of the product adds to the app. */
export interface Feature {
  routes?: { path: string; Component: ComponentType }[];
  navigation?: NavigationEntry[];
  settingsTabs?: SettingsTab[];
  /** On a period's page, for the latest view and for each version: see `report.view`. */
  PeriodPanel?: ComponentType<{ report: Report }>;
  /** Inside the form that submits or approves. */
  SignOffPanel?: ComponentType<{ report: Report; step: 'submit' | 'approve' }>;
  /** Buttons in the dialog of a coverage cell. */
  CellActions?: ComponentType<CellProps>;
  /** All that follows the question of a `new-layout` item, with its own confirm and skip. */
  layoutReview?: Partial<Record<'template' | 'contract', ComponentType<LayoutReviewProps>>>;
  DocumentPanel?: ComponentType<{ document: DocumentDetail }>;
  HeaderWidget?: ComponentType;
}
