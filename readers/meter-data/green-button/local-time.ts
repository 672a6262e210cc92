// The clock that a feed's LocalTimeParameters describe.
import { type Clock, DAY_MINUTES } from '../../../domain/meter-data/clock.ts';

/** The wall time in a year that a rule names, or null if the digits are no rule. */
function changeIn(year: number, hex = ''): number | null {
  const rule = /^[0-9a-f]{8}$/i.test(hex) ? Number.parseInt(hex, 16) : 0;
  const bits = (from: number, count: number): number => (rule >>> from) & (2 ** count - 1);
  const [seconds, hour, weekday, date, operator, month] = [
    bits(0, 12),
    bits(12, 5),
    bits(17, 3),
    bits(20, 5),
    bits(25, 3),
    bits(28, 4),
  ];
  if (month < 1 || month > 12 || hour > 4 || seconds > 3599) return null;
  const dayOf = (day: number, months = 0): number => Date.UTC(year, month - 1 + months, day) / 86_400_000;
  const earliest = operator <= 1 ? dayOf(date) : operator === 7 ? dayOf(-6, 1) : dayOf(1 + (operator - 2) * 7);
  // 1 January 1970 was a Thursday, and the rule counts Monday as 1.
  const wait = operator === 0 ? 0 : (weekday - ((earliest + 4) % 7) + 7) % 7;
  return (earliest + wait) * DAY_MINUTES + hour * 60 + seconds / 60;
}

/** Undefined where the parameters are absent or make no sense, as they often do. */
export function feedClock({
  tzOffset,
  dstOffset,
  dstStartRule,
  dstEndRule,
}: Record<string, string>): Clock | undefined {
  const [standard, saving] = [Number(tzOffset) / 60, Number(dstOffset ?? 0) / 60];
  if (!Number.isInteger(standard) || Math.abs(standard) > 14 * 60) return undefined;
  if (!saving || /^f{8}$/i.test(dstStartRule ?? '')) return () => standard;
  if (changeIn(2000, dstStartRule) === null || changeIn(2000, dstEndRule) === null) return undefined;
  return (instant) => {
    const wall = instant + standard;
    const year = new Date(wall * 60_000).getUTCFullYear();
    const [begins, ends] = [changeIn(year, dstStartRule) ?? 0, (changeIn(year, dstEndRule) ?? 0) - saving];
    const summer = begins < ends ? wall >= begins && wall < ends : wall >= begins || wall < ends;
    return standard + (summer ? saving : 0);
  };
}
