export { labelOf } from '../domain/label.ts';
