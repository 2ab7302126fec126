import js from "@eslint/js";
import globals from "globals";

export default [
  // src/gridwright/io is a symbolic link to io.
  { ignores: [".venv/", "build/", "src/gridwright/io/", "io/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: use textContent or append.",
        })),
      ],
    },
  },
];
