import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the built files work from any folder of any host.
  base: './',
  // A view's own style sheet would not be asked for again after it failed to load, so there is one for all.
  build: { chunkSizeWarningLimit: 1300, cssCodeSplit: false },
  // The dev server does not look into workers, and would reload the page on meeting their dependencies.
  optimizeDeps: { include: ['@exodus/bytes/encoding-browser.js', 'd3-time', 'luxon', 'papaparse', 'uplot'] },
  // Only a Worker that is a module can leave a part of itself to be fetched later.
  worker: { format: 'es' },
});
