// CREATE TABLE over a Delta table that exists adopts it, if what it declares is true of it.
import { DeltaLog, propertyKey, type TextMap } from "../delta/index.js";
import { AnalysisException } from "../errors/index.js";
import type { Location } from "../storage/index.js";
import { childTypes, type DataType, forUser, sameType, withoutLengthLimits } from "../types/index.js";
import { clusteringNames } from "./clustering.js";
import type { Write } from "./request.js";
import { findField } from "./schema-merge.js";
import { listed, propertiesOf, sameNames } from "./table-metadata.js";

/** Properties that Delta gives to each table itself, or keeps outside its configuration. */
const ASSIGNED =
  /^clusteringColumns$|^delta\.(columnMapping\.maxColumnId|rowTracking\.materialized|inCommitTimestampEnablement)/;
const OF_PROTOCOL = /^delta\.(feature\.|min(Reader|Writer)Version$)/i;

export function isDeclarable(key: string): boolean {
  return !ASSIGNED.test(key);
}

/** Fields may come in any order, but must agree in type, NOT NULL and comment. */
function isDeclaredAlike(declared: DataType, stored: DataType): boolean {
  if (declared.kind === "struct" && stored.kind === "struct")
    return (
      declared.length === stored.length &&
      declared.fields.every(({ name, dataType, nullable, metadata }) => {
        const other = findField(stored, name);
        return (
          other?.nullable === nullable &&
          other.metadata.comment === metadata.comment &&
          isDeclaredAlike(dataType, other.dataType)
        );
      })
    );
  const [parts, others] = [childTypes(declared), childTypes(stored)];
  if (declared.kind !== stored.kind || parts.length === 0)
    return sameType(withoutLengthLimits(declared), stored);
  return parts.every((part, index) => isDeclaredAlike(part, others[index]));
}

function comparable(properties: TextMap): TextMap {
  const entries = Object.entries(properties).map(([key, value]) => [propertyKey(key), value] as const);
  return Object.fromEntries(entries.filter(([key]) => isDeclarable(key) && !OF_PROTOCOL.test(key)));
}

export async function requireSameTable(location: Location, write: Write): Promise<void> {
  const snapshot = await DeltaLog.of(location).latest();
  const { schema, partitionColumns, metadata } = snapshot;
  const differs = (condition: string, what: string, clause: string): AnalysisException =>
    new AnalysisException(
      `DELTA_CREATE_TABLE_${condition}`,
      `The table at ${location.path} ${what}. Declare it alike, or leave ${clause} out of CREATE TABLE.`,
    );
  const declared = write.table?.schema;
  if (declared && !isDeclaredAlike(declared, schema))
    throw differs("SCHEME_MISMATCH", `has the columns (${forUser(schema).toDDL()})`, "the columns");
  if ((declared || write.partitionBy) && !sameNames(write.partitionBy ?? [], partitionColumns))
    throw differs(
      "WITH_DIFFERENT_PARTITIONING",
      `is partitioned by ${listed(partitionColumns)}`,
      "the columns",
    );
  const clustering = clusteringNames(snapshot);
  if ((declared || write.clusterBy) && !sameNames(write.clusterBy ?? [], clustering))
    throw differs("WITH_DIFFERENT_CLUSTERING", `is clustered by ${listed(clustering)}`, "the columns");
  const given = propertiesOf(write);
  const [wanted, stored] = [comparable(given), comparable(metadata.configuration)];
  const other = Object.keys({ ...wanted, ...stored }).find((key) => wanted[key] !== stored[key]);
  if (Object.keys(given).length > 0 && other !== undefined)
    throw differs("WITH_DIFFERENT_PROPERTY", `has another value for ${other}`, "TBLPROPERTIES");
}
