// The lint rules for the page, its tests and its benchmark. tsc finds undefined names in the page.
import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    rules: {
      "no-undef": "off",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-eval": "error",
      "max-lines-per-function": ["error", 60],
      // Text from a trace must never be read as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  // A suite is one function.
  { files: ["**/*_test.js"], rules: { "max-lines-per-function": "off" } },
];
