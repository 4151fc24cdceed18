import { defineConfig } from 'vite';

export default defineConfig({
  // Relative addresses let the built files work from any folder of any host.
  base: './',
  build: { chunkSizeWarningLimit: 1000 },
  // The dev server does not look into workers, and would reload the page on meeting their dependencies.
  optimizeDeps: { include: ['papaparse', 'uplot'] },
});
