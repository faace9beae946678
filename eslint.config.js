import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { files: ["src/rcpsim/**/*.js"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, and send functions to the page.
  { files: ["tests/**/*.js", "src/lab/build.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.strictTypeChecked.map((config) => ({ ...config, files: ["src/lab/**/*.ts"] })),
  {
    files: ["src/lab/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
];
