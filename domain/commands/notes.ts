export const noteCommands = {};
