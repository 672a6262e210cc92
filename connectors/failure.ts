/** The other side is at fault, or the settings are. Its message is for people, holds no secret, and has no full stop. */
export class ConnectorFailure extends Error {}

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  ENOTDIR: 'it is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was broken off',
  UND_ERR_SOCKET: 'the connection was broken off',
  ENOTFOUND: 'its address is not known',
  TimeoutError: 'it took too long',
};

/** From the error's code alone, as its message may quote an address or a header. */
export function causeOf(error: unknown): string {
  const { code, name, cause } = error as { code?: unknown; name?: string; cause?: unknown };
  if (typeof code !== 'string' && cause) return causeOf(cause);
  const known = typeof code === 'string' ? code : String(name);
  return CAUSES[known] ?? known;
}
