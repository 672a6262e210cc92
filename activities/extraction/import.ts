import { positionAt, queueExtractions } from '../../db/work.ts';
import type { Handler } from '../handler.ts';

export const importFiles: Handler<'import'> = async (tx, { files, source }, { requestId }) => {
  await queueExtractions(
    tx,
    requestId,
    files.map(({ name, sha256, size }, index) => ({
      position: positionAt(index),
      sha256,
      delivery: { name, size, source },
    })),
  );
  return null;
};
