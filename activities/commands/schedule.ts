export const scheduleHandlers = {};
