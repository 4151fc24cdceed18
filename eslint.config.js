import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build/', 'dist/', 'web/dist/', '**/*.generated.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
  { files: ['tests/**'], languageOptions: { globals: globals.jest } },
  { files: ['tests/**/*.{ts,cts,mts}'], extends: [typescript.configs.recommended] },
  {
    files: ['bindings/js/**/*.ts', 'web/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
);
