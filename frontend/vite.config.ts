import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "/static/editor/",
  plugins: [react()],
  worker: { format: "es" },
  build: {
    outDir: "../static/editor",
    emptyOutDir: true,
    // The content security policy allows no fonts or scripts from data: URLs.
    assetsInlineLimit: 0,
    // Monaco is one large chunk, which loads only when a script is shown.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});
