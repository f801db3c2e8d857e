// Writes plain files in a process of its own, which can kill itself at a chosen change to the disk.
import fs from "node:fs";
import { SparkSession } from "lakeframe";

const { path, writer, mode = "overwrite", rounds = 1, killAt, settings = {} } = JSON.parse(process.argv[2]);
const spark = SparkSession.builder.config({ map: settings }).getOrCreate();

if (killAt) {
  const real = fs.promises[killAt.call];
  let seen = 0;
  fs.promises[killAt.call] = (...args) => {
    if (args.some((arg) => String(arg).includes(killAt.name)) && ++seen === killAt.count)
      process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}

const rows = spark.range(3).selectExpr(`'${writer}' AS writer`, "int(id) AS p");
for (let round = 0; round < rounds; round++)
  await rows.write
    .mode(mode)
    .partitionBy("p")
    .json(path)
    .then(
      () => console.log("written"),
      (error) => console.log(error.condition),
    );
