// Applies the events given as JSON to the SCD 2 target at a path.
import { applyChanges, SparkSession } from "lakeframe";

const [path, events] = process.argv.slice(2);
const spark = SparkSession.builder.getOrCreate();
await applyChanges({
  target: `delta.\`${path}\``,
  source: spark.createDataFrame(JSON.parse(events), "id int, city string, seq int, op string"),
  keys: ["id"],
  sequenceBy: "seq",
  applyAsDeletes: "op = 'D'",
  exceptColumnList: ["op", "seq"],
  storedAsScdType: 2,
});
