import { fileURLToPath } from 'node:url';

const built = (path: string): string => fileURLToPath(new URL(`../../dist/${path}`, import.meta.url));

/** The workflow is bundled when the package is built, so that a worker starts without webpack. */
export const BUNDLE = built('workflow.bundle.js');
export const WORKFLOWS = built('workflows/index.js');
export const PAYLOAD_CONVERTER = built('workflows/payload-converter.js');
/** These keep nothing between steps but caches, so all deals share one copy of them. */
export const SHARED = ['core/index.js', 'workflows/large-snapshots.js'].map(built);
