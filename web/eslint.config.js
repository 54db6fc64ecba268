import js from "@eslint/js";
import globals from "globals";

// Paths start at the repository's root, from where `npm run check` runs ESLint.
const page = ["internal/recorder/page/**"];

export default [
  { ignores: [".tools/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: page, languageOptions: { globals: globals.node } },
  // The last two drive a browser or stand in for one.
  { files: [...page, "web/browsertest/**", "xrinput/testdata/**"], languageOptions: { globals: globals.browser } },
];
