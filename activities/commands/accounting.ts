export const accountingHandlers = {};
