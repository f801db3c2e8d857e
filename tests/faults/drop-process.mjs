// Drops s.t, and dies when a part of its folder is gone.
import fs from "node:fs/promises";
import { SparkSession } from "lakeframe";

const [warehouse] = process.argv.slice(2);
const { rm } = fs;
fs.rm = async (path, options) => {
  if (!path.endsWith("/s.db/t")) return rm(path, options);
  await rm(`${path}/p=a`, options);
  process.kill(process.pid, "SIGKILL");
};
await SparkSession.builder.config("spark.sql.warehouse.dir", warehouse).getOrCreate().sql("DROP TABLE s.t");
