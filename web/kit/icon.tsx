import type { ReactNode } from 'react';

const CIRCLE = 'M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14Z';

const PATHS = {
  chart: 'M3 17h14M5.5 14V9M10 14V4M14.5 14V7',
  calendar: 'M3.5 5h13v11.5h-13ZM3.5 8.5h13M7 3v3M13 3v3',
  grid: 'M3.5 3.5h5v5h-5ZM11.5 3.5h5v5h-5ZM3.5 11.5h5v5h-5ZM11.5 11.5h5v5h-5Z',
  inbox: 'M3 11l2-7h10l2 7v5H3ZM3 11h4l1 2h4l1-2h4',
  document: 'M5 2.5h6.5L15 6v11.5H5ZM11 2.5V6.5h4M7.5 10.5h5M7.5 13.5h5',
  settings: 'M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z',
  plug: 'M7 2.5v4M13 2.5v4M5 6.5h10V9a5 5 0 0 1-10 0ZM10 14v3.5',
  bell: 'M4 14.5l1.5-2V8a4.5 4.5 0 0 1 9 0v4.5l1.5 2ZM8.5 17h3',
  tasks: 'M3 5.5l1.5 1.5L7 4M3 13.5l1.5 1.5L7 12M10 6h7M10 14h7',
  table: 'M3 4h14v12H3ZM3 8h14M3 12h14M8 4v12',
  layers: 'M10 3l7 3.5-7 3.5-7-3.5ZM3 10l7 3.5 7-3.5M3 13.5l7 3.5 7-3.5',
  check: 'M4.5 10.5l3.5 3.5 7.5-8',
  close: 'M5 5l10 10M15 5L5 15',
  plus: 'M10 4v12M4 10h12',
  left: 'M12 5l-5 5 5 5',
  right: 'M8 5l5 5-5 5',
  menu: 'M3 5.5h14M3 10h14M3 14.5h14',
  upload: 'M10 13V3.5M6 7l4-4 4 4M3.5 13v3.5h13V13',
  download: 'M10 3v9.5M6 9l4 4 4-4M3.5 13v3.5h13V13',
  print: 'M6 7V3h8v4M6 14H3V7h14v7h-3M6 11.5h8V17H6Z',
  lock: 'M4.5 9h11v8h-11ZM7 9V6a3 3 0 0 1 6 0v3',
  clock: `${CIRCLE}M10 6v4l2.5 2`,
  info: `${CIRCLE}M10 9.5v4M10 6.7v.1`,
  done: `${CIRCLE}M7 10.3l2 2 4-4.5`,
  alert: 'M10 3l7.5 13.5h-15ZM10 8v4M10 14.2v.1',
  refresh: 'M16 8.5A6.2 6.2 0 0 0 4.5 7M4 3.5V7h3.5M4 11.5A6.2 6.2 0 0 0 15.5 13M16 16.5V13h-3.5',
} as const;

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): ReactNode => (
  <svg className="icon" viewBox="0 0 20 20" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
