import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".*/", "_build/", "build/"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, Reveal: "readonly", katex: "readonly" } } },
  // Constants that the build fills in.
  { files: ["booktools/in_page/web/*"], languageOptions: { globals: { CHECKED: "readonly", SIZES: "readonly" } } },
];
