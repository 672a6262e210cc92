export const accountingCommands = {};
