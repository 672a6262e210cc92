import { destination, type Logger, pino } from 'pino';

export const createLog = (part: string): Logger =>
  pino(
    { level: process.env.CLOSEBOOK_LOG_LEVEL ?? 'info', base: { part }, timestamp: pino.stdTimeFunctions.isoTime },
    destination({ dest: 2, sync: true }),
  );

export const now = (): string => new Date().toISOString();
