import { rename, writeFile } from 'node:fs/promises';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { BUNDLE, PAYLOAD_CONVERTER, SHARED, WORKFLOWS } from './bundle.js';

const { code } = await bundleWorkflowCode({
  workflowsPath: WORKFLOWS,
  payloadConverterPath: PAYLOAD_CONVERTER,
  preloadModules: SHARED,
  logger: new DefaultLogger('ERROR'),
});
const draft = `${BUNDLE}.${process.pid}`;
await writeFile(draft, code);
await rename(draft, BUNDLE);
