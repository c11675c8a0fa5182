import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const root = fileURLToPath(new URL('../..', import.meta.url));
const rolldownOptions = { checks: { pluginTimings: false } };

export default defineConfig({
  base: './',
  server: { fs: { allow: [root] } },
  // Found only when the worker starts, it would make the dev server reload the page mid-reply.
  optimizeDeps: { include: ['@huggingface/transformers'] },
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: `${root}/build/demo`,
    emptyOutDir: true,
    chunkSizeWarningLimit: 800,
    rolldownOptions,
  },
});
