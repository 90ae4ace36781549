/** What visitors load: the chat page, and in the mode `launcher` the script for other sites. It joins the editor's build. */
import { defineConfig, type BuildOptions } from "vite";
import { compression } from "vite-plugin-compression2";

const page: BuildOptions = {
  manifest: "widget/manifest.json",
  modulePreload: false,
  rolldownOptions: { input: "src/widget/main.ts" },
};
const launcher: BuildOptions = {
  lib: { entry: "src/widget/launcher.ts", formats: ["iife"], name: "launcher", fileName: () => "widget/widget.js" },
};

export default defineConfig(({ mode }) => ({
  base: "/static/editor/",
  plugins: [compression({ algorithms: ["gzip"], include: /assets/ })],
  build: {
    outDir: "../static/editor",
    emptyOutDir: false,
    reportCompressedSize: false,
    ...(mode === "launcher" ? launcher : page),
  },
}));
