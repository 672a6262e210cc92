import type { Parcel } from '../domain/handoff/handoff.ts';
import type { DestinationSettings, SourceSettings } from '../domain/sources/connections.ts';
import { dcycleDestination } from './dcycle.ts';
import type { Destination } from './destination.ts';
import { folderSource } from './folder.ts';
import { graphSource } from './graph.ts';
import { httpDestination } from './http-destination.ts';
import type { Surroundings } from './service.ts';
import type { Source } from './source.ts';

export const openSource = (settings: SourceSettings, surroundings: Surroundings): Source =>
  settings.kind === 'folder' ? folderSource(settings, surroundings) : graphSource(settings, surroundings);

export const openDestination = (
  settings: DestinationSettings,
  parcel: Parcel,
  surroundings: Surroundings,
): Destination =>
  settings.kind === 'http'
    ? httpDestination(settings, parcel, surroundings)
    : dcycleDestination(settings, parcel, surroundings);
