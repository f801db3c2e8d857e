// An action's path is a URI, relative to the table's root or absolute. Storage paths are plain text.
import { notSupported } from "../errors/index.js";
import type { FileAction } from "./actions.js";

const SCHEME = /^([a-z][a-z\d+.-]*):\//i;

/** A percent sign that begins no valid escape is kept, as some writers leave it unescaped. */
function decodePath(uri: string): string {
  if (!uri.includes("%")) return uri;
  return uri.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll("%", ""), "hex").toString(),
  );
}

function plainPath(uri: string): string {
  return decodePath(uri.startsWith("file:") ? uri.replace(/^file:(\/\/[^/]*)?(\/(?=[A-Za-z]:))?/, "") : uri);
}

/** The storage path of what an action names. It may lie outside `root`, as in a shallow clone. */
export function resolvePath(root: string, uri: string): string {
  const path = plainPath(uri);
  if (!uri.startsWith("/") && !SCHEME.test(uri)) return `${root}/${path}`;
  const isObjectStore = (text: string): boolean => (SCHEME.exec(text)?.[1].length ?? 0) > 1;
  if (isObjectStore(path) === isObjectStore(root)) return path;
  throw notSupported(`Reading ${path}, which is on another file system than its table ${root},`);
}

/** The action path of a file at this path below the table's root. */
export function actionPath(relative: string): string {
  return encodeURI(relative).replace(/[#?:]/g, encodeURIComponent);
}

/** Where Hadoop keeps the checksum of a file that it wrote to a local disk. */
export function checksumPath(path: string): string {
  return path.replace(/[^/]*$/, ".$&.crc");
}

/** What two actions share exactly when they name one data file. */
export function pathKey({ path }: Pick<FileAction, "path">): string {
  return plainPath(path);
}

/** The identity of a logical file: its path and its deletion vector. */
export function fileKey(file: FileAction): string {
  const vector = file.deletionVector;
  if (!vector) return pathKey(file);
  return `${pathKey(file)}\0${vector.storageType}${vector.pathOrInlineDv}@${vector.offset ?? ""}`;
}
