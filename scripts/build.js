// Compiles the source into dist/, and bundles the web app and the workflows there so that a server starts quickly.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { build } from 'vite';
import { BUILD_STAMP, ROOT, sourceFingerprint } from './fingerprint.js';

process.chdir(ROOT);
const fingerprint = sourceFingerprint();
rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [fileURLToPath(new URL('bin/tsc', import.meta.resolve('typescript/package.json')))], {
  stdio: ['ignore', 2, 2],
});
chmodSync('dist/cli/main.js', 0o755);

const { code } = await bundleWorkflowCode({
  workflowsPath: `${ROOT}dist/workflows/index.js`,
  logger: new DefaultLogger('ERROR'),
});
writeFileSync('dist/workflow-bundle.js', code);

await build({
  configFile: false,
  root: `${ROOT}web`,
  logLevel: 'error',
  esbuild: { jsx: 'automatic' },
  // The content security policy allows no data: URLs.
  build: { outDir: `${ROOT}dist/web`, assetsInlineLimit: 0, target: 'es2022', reportCompressedSize: false },
});
writeFileSync(BUILD_STAMP, fingerprint);
