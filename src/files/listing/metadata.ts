// The hidden column `_metadata`, which says what file a row came from.
import { type Attribute, newAttribute } from "../../plan/index.js";
import { type Struct, T } from "../../types/index.js";
import type { Value } from "../../values/index.js";
import type { DataFile } from "./listing.js";

export const FILE_FIELDS: Struct = T.struct([
  T.field("file_path", T.string, false),
  T.field("file_name", T.string, false),
  T.field("file_size", T.long, false),
  T.field("file_block_start", T.long, false),
  T.field("file_block_length", T.long, false),
  T.field("file_modification_time", T.timestamp, false),
]);

/** It gains underscores for as long as its name is taken. */
export function metadataColumn(isTaken: (name: string) => boolean, hasRowIndex: boolean): Attribute {
  let name = "_metadata";
  while (isTaken(name)) name = `_${name}`;
  const fields = [...FILE_FIELDS.fields, ...(hasRowIndex ? [T.field("row_index", T.long, false)] : [])];
  return newAttribute(name, T.struct(fields), false, { __metadata_col: "_metadata" });
}

/** Escapes what a URI's path cannot hold, as Java does: other scripts stay as they are. */
function escapeUri(text: string): string {
  return text.replace(/[\p{Cc}\p{Z}"#%<>?[\\\]^`{|}]/gu, encodeURIComponent);
}

/** The values of FILE_FIELDS. A file is always one block. */
export function fileFacts({
  path,
  name,
  size,
  modified,
}: Pick<DataFile, "path" | "name" | "size" | "modified">): Value[] {
  const uri = escapeUri(path.includes("://") ? path : `file:${path}`);
  return [uri, escapeUri(name), BigInt(size), 0n, BigInt(size), BigInt(modified) * 1000n];
}
