import js from "@eslint/js";
import globals from "globals";

const page = ["internal/recorder/page/**"];

export default [
  { ignores: [".tools/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { ignores: page, languageOptions: { globals: globals.node } },
  // The last two drive a browser or stand in for one.
  { files: [...page, "internal/recorder/browsertest/**", "xrinput/testdata/**"], languageOptions: { globals: globals.browser } },
];
