"""Record the names and types that PySpark gives to columns without an alias.

    python record_names.py ../../tests/functions/default-names.jsonl

A case is one JSON line whose `call` is valid as both Python and JavaScript, as in record_frames.py. It is selected from
`frame`, unless it gives a DataFrame itself. tests/functions/default-names.test.ts gives it the same names to use.
"""

import json
import sys
import tempfile
from pathlib import Path

from pyspark.sql import Column, SparkSession, Window, functions

from record_frames import start_spark, to_line, to_python

SCHEMA = """i int, l long, d double, s string, t string, b boolean, bin binary, day date, ts timestamp,
    ntz timestamp_ntz, a array<int>, texts array<string>, m map<string, int>, r struct<x int, y string>,
    nested array<array<int>>, entries array<struct<k string, v int>>, span interval day to second"""


def same(value):
    return value


def record_file(spark: SparkSession, path: Path) -> None:
    frame = spark.createDataFrame([], SCHEMA)
    scope = {
        "F": functions,
        "Window": Window,
        "frame": frame,
        "same": same,
        "present": lambda x: x.isNotNull(),
        "second": lambda x, y: y,
        "differ": lambda x, y: x != y,
        "third": lambda x, y, z: z,
        "true": True,
        "false": False,
        "null": None,
    }
    cases = []
    for line in path.read_text(encoding="utf-8").splitlines():
        call = json.loads(line)["call"]
        value = eval(to_python(call), scope)
        result = frame.select(value) if isinstance(value, Column) else value
        cases.append({"call": call, "columns": result.dtypes})
    path.write_text("".join(map(to_line, cases)), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as warehouse:
        record_file(start_spark(warehouse), Path(sys.argv[1]))
