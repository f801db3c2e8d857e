import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (file: string) => fileURLToPath(new URL(`src/${file}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^lakeframe$/, replacement: source("index.ts") },
      { find: "lakeframe/functions", replacement: source("column/functions/index.ts") },
      { find: "lakeframe/types", replacement: source("types/public.ts") },
      { find: "lakeframe/testing", replacement: source("testing/index.ts") },
    ],
  },
  test: {
    include: ["tests/**/*.test.ts", "property-tests/**/*.test.ts", "examples/**/*.test.ts"],
    // Terminating a worker thread during a query aborts the process.
    pool: "forks",
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    experimental: { fsModuleCache: true, fsModuleCachePath: ".data/vitest" },
  },
});
