import { at, BOTH, text, twoDays } from './make.ts';

export const LOGGERS = {
  'a logger, in seconds since 1970': [
    text(
      'meter_id,timestamp,energy_wh',
      twoDays(60, (m) => `M1,${Date.UTC(2026, 8, 14, 0, m) / 1000},500`),
    ),
    '24 kWh',
    BOTH,
    { 'time-zone': 'UTC' },
  ],
  'a logger, with stamps as digits': [
    text(
      'Meter,DateTime,kWh',
      twoDays(30, (m) => `M1,${at(m, 'YYYYMMDDHHmm')},0.5`),
    ),
    '48 kWh',
    BOTH,
  ],
  'a logger, with the date in parts': [
    text(
      'Meter,Year,Month,Day,Hour,Usage (kWh)',
      twoDays(60, (m, n) => `M1,${at(m, 'YYYY,MM,DD')},${n},1.5`),
    ),
    '72 kWh',
    BOTH,
  ],
  'a logger, with a zone name after each time': [
    text(
      'Meter,Timestamp,Value,Units',
      twoDays(60, (m) => `M1,${at(m, 'DD-MMM-YYYY h:mm:00 A')} EDT,2,kWh`),
    ),
    '96 kWh',
    BOTH,
  ],
  'a building system, with meters as columns': [
    text(
      'Timestamp,Chiller (kWh),Lighting (kWh),Lifts (kWh),Outside air (°C)',
      twoDays(60, (m) => `${at(m, 'YYYY-MM-DD HH:mm')},5,2,1,18.5`),
    ),
    '384 kWh',
    BOTH,
    { meter: 'A', added: 'yes' },
  ],
  'a solar inverter': [
    text(
      'Date/Time,Energy Produced (Wh),Energy Consumed (Wh),Exported to Grid (Wh),Imported from Grid (Wh)',
      twoDays(60, (m) => `${at(m, 'MM/DD/YYYY HH:mm')},400,800,100,500`),
    ),
    '24 kWh, 4.8 kWh fed-in, 19.2 kWh generated',
    BOTH,
    { meter: 'A' },
  ],
};
