import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["src/api/schema.d.ts", "eslint.config.js"] },
  typescript.configs.strictTypeChecked,
  reactHooks.configs.flat.recommended,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["src/widget/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: String.raw`^(?!\./|\.\./markdown/dom$)`,
              message: "Visitors load nothing of the editor.",
            },
          ],
        },
      ],
    },
  },
  {
    files: ["src/draft/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: String.raw`^(?!\./|\.\./api/types$|immer$|zustand/vanilla$|@dagrejs/dagre$)`,
              message: "The draft's logic stays free of React, xyflow, Monaco and the network.",
            },
          ],
        },
      ],
    },
  },
);
