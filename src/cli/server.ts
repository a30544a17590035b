import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { createClient, type Client } from '../client/index.js';

export const DEFAULT_PORT = 4800;
export const DEV_FOLDER = '.dealwright';
/** How the other commands find the `dev` that was started in this folder. */
export const DEV_FILE = `${DEV_FOLDER}/dev.json`;

export interface DevAddress {
  url: string;
  apiKey: string;
  pid: number;
}

export function runningDev(): DevAddress | undefined {
  try {
    const dev = JSON.parse(readFileSync(DEV_FILE, 'utf8')) as DevAddress;
    // After a kill the file stays, and its port may be somebody else's.
    process.kill(dev.pid, 0);
    return dev;
  } catch {
    return undefined;
  }
}

function address(): { url: string; apiKey: string } {
  const { DEALWRIGHT_URL: url, DEALWRIGHT_API_KEY: apiKey } = process.env;
  const dev = runningDev();
  if (!url || url === dev?.url) {
    if (dev) return { url: dev.url, apiKey: apiKey || dev.apiKey };
    throw new Error(
      'no server is running from this folder. Start one with "dealwright dev", or set DEALWRIGHT_URL and DEALWRIGHT_API_KEY.',
    );
  }
  if (!/^https?:\/\//.test(url)) throw new Error('DEALWRIGHT_URL must begin with http:// or https://');
  if (!apiKey) throw new Error('DEALWRIGHT_URL is set, but DEALWRIGHT_API_KEY is not.');
  return { url, apiKey };
}

export function connect(): Client {
  // `fetch` parses HTTP in WebAssembly, and Node does not exit before it has optimised that: a third of `send`'s time.
  setFlagsFromString('--liftoff-only');
  return createClient(address());
}
