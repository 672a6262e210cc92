export const noteHandlers = {};
