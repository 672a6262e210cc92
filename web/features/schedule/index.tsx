import type { Feature } from '../feature.ts';
import { NoticesBell, NoticesPage } from './notices.tsx';
import { ScheduleTab } from './schedule.tsx';
import './notices.css';

export const feature: Feature = {
  routes: [{ path: '/notices', Component: NoticesPage }],
  settingsTabs: [{ name: 'schedule', label: 'Schedule', allSites: true, Component: ScheduleTab }],
  HeaderWidget: NoticesBell,
};
