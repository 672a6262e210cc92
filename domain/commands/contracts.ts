export const contractCommands = {};
