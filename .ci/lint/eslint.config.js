import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["botkit/**", "examples/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["referee/**"], languageOptions: { globals: globals.browser } },
];
