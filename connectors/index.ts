import type { Parcel } from '../domain/handoff/handoff.ts';
import type { DestinationSettings, SourceSettings } from '../domain/sources/connections.ts';
import { dcycleDestination } from './dcycle.ts';
import type { Destination } from './destination.ts';
import { folderSource } from './folder.ts';
import { graphSource } from './graph.ts';
import { graphMailSource } from './graph-mail.ts';
import { httpDestination } from './http-destination.ts';
import { imapSource } from './imap.ts';
import type { Surroundings } from './service.ts';
import type { Source } from './source.ts';

export function openSource(settings: SourceSettings, surroundings: Surroundings): Source {
  switch (settings.kind) {
    case 'folder':
      return folderSource(settings, surroundings);
    case 'graph':
      return graphSource(settings, surroundings);
    case 'imap':
      return imapSource(settings, surroundings);
    case 'graph-mail':
      return graphMailSource(settings, surroundings);
  }
}

export const openDestination = (
  settings: DestinationSettings,
  parcel: Parcel,
  surroundings: Surroundings,
): Destination =>
  settings.kind === 'http'
    ? httpDestination(settings, parcel, surroundings)
    : dcycleDestination(settings, parcel, surroundings);
