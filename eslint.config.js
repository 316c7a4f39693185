import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["**/target/", "dist/", "test-results/"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["web/js/service-worker.js"], languageOptions: { globals: { ...globals.serviceworker, BUILD: "readonly" } } },
];
