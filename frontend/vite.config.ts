import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  base: "/static/editor/",
  // The server sends the .gz that lies beside a file.
  plugins: [react(), compression({ algorithms: ["gzip"], threshold: 1024 })],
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
