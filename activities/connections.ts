export const CONNECTION_WORK = {};
