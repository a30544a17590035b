import { LIMITS } from './limits.js';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads a key that a user chose, so that `constructor` is absent like any other name. */
export function own<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

const encoder = new TextEncoder();

/** The size of a value as it is written out: compact JSON in UTF-8, in which `1e15` has 16 digits. */
export function jsonBytes(value: unknown): number {
  if (Number.isFinite(value)) return String(value).length;
  const text = JSON.stringify(value) ?? '';
  // Encoding makes a copy, which plain ASCII does not need.
  return /[^ -~]/.test(text) ? encoder.encode(text).length : text.length;
}

/** Why a value would not survive the trip through Temporal and PostgreSQL unchanged, if it would not. */
export function jsonFault(value: unknown, depth = 1): string | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return undefined;
  if (typeof value === 'number') {
    return Math.abs(value) <= Number.MAX_SAFE_INTEGER
      ? undefined
      : `the number ${value} is past the limit of 2^53 - 1, where digits get lost: send it as text`;
  }
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return 'it holds a value that is not JSON';
  if (depth > LIMITS.nesting) return `it is nested past the limit of ${LIMITS.nesting} levels`;
  if (Object.hasOwn(value, '__proto__')) return 'a key may not be named "__proto__"';
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    const fault = jsonFault(item, depth + 1);
    if (fault !== undefined) return fault;
  }
  return undefined;
}
