import { ordinaryActivity } from './own-activities.js';

/** Fails if the worker that takes it has another database than the process that started it. See runtime/binding.ts. */
export function sameDatabase(): Promise<void> {
  return ordinaryActivity('deal:same-database');
}
