import { Refusal } from '../../domain/refusal.ts';
import type { Teacher } from './handler.ts';

export const contractHandlers = {};

export const contractTeacher: Teacher = {
  confirm: () => Promise.reject(new Refusal('invalid', 'There is no proposal to confirm.')),
  retract: async () => [],
};
