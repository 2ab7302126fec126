import js from "@eslint/js";
import globals from "globals";

export default [
  // src/gridwright/io is a symbolic link to io.
  { ignores: [".venv/", "build/", "src/gridwright/io/"] },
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
  {
    // These are joined into one script. tsc sees them all, and checks the names that they share.
    files: ["io/render/crossword/templates/player/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "prefer-const": "off",
    },
  },
];
