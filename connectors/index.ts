import type { SourceSettings } from '../domain/connections.ts';
import { folderSource } from './folder.ts';
import { graphSource } from './graph.ts';
import type { Surroundings } from './service.ts';
import type { Source } from './source.ts';

export const openSource = (settings: SourceSettings, surroundings: Surroundings): Source =>
  settings.kind === 'folder' ? folderSource(settings, surroundings) : graphSource(settings, surroundings);
