import { AnalysisException, quoteName } from "../errors/index.js";
import type { DataType } from "./data-type.js";
import { childTypes } from "./inspect.js";

/** Says which names are the same. Without it, as in a table, case never counts. */
interface Naming {
  nameKey(name: string): string;
}

export function requireDistinctColumns(columns: readonly { readonly name: string }[], naming?: Naming): void {
  const seen = new Set<string>();
  for (const { name } of columns) {
    const key = naming?.nameKey(name) ?? name.toLowerCase();
    if (seen.has(key))
      throw new AnalysisException(
        "COLUMN_ALREADY_EXISTS",
        `More than one column is named ${quoteName(name)}, in some case. Rename one of them, or leave it out.`,
        { parameters: { columnName: quoteName(name) } },
      );
    seen.add(key);
  }
}

/** As `requireDistinctColumns`, for each struct at any depth. */
export function requireDistinctFields(type: DataType, naming?: Naming): void {
  if (type.kind === "struct") requireDistinctColumns(type.fields, naming);
  for (const child of childTypes(type)) requireDistinctFields(child, naming);
}
