import { z } from 'zod';
import { COMMANDS, type Command } from '../../domain/commands.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

const doneSchema = z.object({ changes: z.array(z.string()).describe('What was done, in words.') });

const reshaping = <
  const Path extends string,
  const Type extends `${'rename' | 'remove'}-${'meter' | 'site'}` | `merge-${'meters' | 'sites'}`,
>(
  path: Path,
  type: Type,
  summary: string,
) =>
  route({
    method: 'post',
    path,
    summary,
    command: type,
    body: COMMANDS[type].input as (typeof COMMANDS)[Type]['input'],
    result: doneSchema,
    handle: (call) => ask(call, { type, input: call.body } as Command),
  });

export const meterRoutes = [
  reshaping('/meters/rename', 'rename-meter', 'Rename a meter. Its history follows, and the old name still finds it'),
  reshaping('/meters/merge', 'merge-meters', 'Make two meters that are one supply into one'),
  reshaping('/meters/remove', 'remove-meter', 'Remove a meter that was never used'),
  reshaping('/sites/rename', 'rename-site', 'Rename a site. Its history and its people follow'),
  reshaping('/sites/merge', 'merge-sites', 'Make two sites that are one place into one'),
  reshaping('/sites/remove', 'remove-site', 'Remove a site whose meters were never used'),
];
