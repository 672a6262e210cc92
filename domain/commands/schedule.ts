export const scheduleCommands = {};
