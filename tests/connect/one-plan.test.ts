// A frame of any session can be written as Spark's SQL, with its built-ins as they were called.
import { functions as F } from "lakeframe";
import { expect, test } from "vitest";
import { QueryWriter } from "../../src/connect/sql/relations.js";
import { newSession } from "../support/session.js";

function sqlOf(frame) {
  const cuts: string[] = [];
  const cut = ({ output }, query) => ({ name: `view${cuts.push(query)}`, columns: output });
  const { sql } = new QueryWriter({ ansi: true, find: () => undefined, cut }).query(frame.relation);
  return [...cuts, sql]
    .join("\n")
    .replace(/__c\d+/g, "c")
    .replaceAll("`", "");
}

test("a built-in keeps its name where analysis has replaced its arguments", () => {
  const ids = newSession().range(3);
  expect(sqlOf(ids.selectExpr("from_unixtime(id, 'y')"))).toContain("from_unixtime(c, 'y')");
  expect(sqlOf(ids.selectExpr("from_unixtime(nvl(sum(id), 0L), 'y')"))).toContain(
    "from_unixtime(nvl(c, 0L), 'y')",
  );
});

test("an expansion is written where a part of it has become a column", () => {
  const grouped = newSession().range(3).groupBy(F.expr("id >= 1L")).agg(F.expr("nvl2(max(id), 1, 2)"));
  expect(sqlOf(grouped)).toContain("nvl2(c, 1, 2)");
  const tested = newSession().range(3).groupBy(F.expr("isnotnull(id)")).agg(F.expr("nvl2(id, 1, 2)"));
  expect(sqlOf(tested)).toContain("CASE WHEN c THEN 1 ELSE 2 END");
});

test("hints, changed fields, samples and summaries need nothing of this process", () => {
  const ids = newSession().range(3);
  expect(sqlOf(ids.repartition(2))).toMatch(/\/\*\+ repartition\(2\) \*\//i);
  expect(sqlOf(ids.select(F.struct("id").withField("x", F.lit(1))))).toContain("'x', 1)");
  expect(sqlOf(ids.sample(true, 0.5, 7)).match(/rand\(7L\)/g)).toHaveLength(1);
  expect(sqlOf(ids.summary())).not.toContain("collect_list");
});
