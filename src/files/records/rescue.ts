// The column for rescued data, as Databricks has it: the values of a record that the schema has no place for, as JSON.
import type { Options } from "../../settings/options.js";
import type { DataFile } from "../listing/listing.js";
import { fileFacts } from "../listing/metadata.js";

export const RESCUE_OPTIONS = ["rescuedDataColumn", "readerCaseSensitive"];
export const RESCUED_PATH_KEY = "_file_path";

export interface Rescue {
  /** Its name. It is the last of the data schema. */
  readonly column: string;
  /** A name in another case than the schema's is rescued, not matched. */
  readonly exactCase: boolean;
}

/** A value that has no place in the schema. */
export interface Stray {
  /** As the file spells it. */
  readonly name: string;
  readonly json: string;
}

export function rescueOf(options: Options): Rescue | undefined {
  const column = options.get("rescuedDataColumn");
  return column ? { column, exactCase: options.flag("readerCaseSensitive") ?? true } : undefined;
}

export function jsonObjectOf(members: readonly Stray[]): string {
  return `{${members.map(({ name, json }) => `${JSON.stringify(name)}:${json}`).join(",")}}`;
}

export function rescuedText(strays: readonly Stray[], file: DataFile): string | null {
  if (strays.length === 0) return null;
  return jsonObjectOf([...strays, { name: RESCUED_PATH_KEY, json: JSON.stringify(fileFacts(file)[0]) }]);
}
