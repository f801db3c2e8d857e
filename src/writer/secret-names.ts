// A column without an alias is named by its expression, so that of an AES call would store the key beside the data.
import { AnalysisException, quoteName, withoutSecrets } from "../errors/index.js";
import type { Struct } from "../types/index.js";

const AES_CALL = /aes_(?:en|de)crypt\(/i;

/** Columns that are `stored` already can still be written. */
export function requireKeylessNames(schema: Struct, stored?: Struct): void {
  const keyed = schema.names.find((name) => AES_CALL.test(name) && !stored?.names.includes(name));
  if (keyed === undefined) return;
  throw new AnalysisException(
    "SECRET_IN_COLUMN_NAME",
    `The name of the column ${quoteName(withoutSecrets(keyed))} would store its key in clear. Give it an alias.`,
  );
}
