import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

export default defineConfig(
  { ignores: ['build*/', '**/dist/', 'client_sdk/web/src/gen/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ['client_sdk/*/src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json' } },
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
);
