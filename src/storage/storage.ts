// All that tables and files need of a disk or an object store. A path is absolute and uses forward slashes.

export interface Entry {
  readonly path: string;
  readonly name: string;
  /** A link is reported as one and never followed by `list`. */
  readonly kind: "file" | "folder" | "link";
  readonly size: number;
  /** In milliseconds. */
  readonly modified: number;
  /** In an object store: differs whenever the contents do. */
  readonly tag?: string;
}

export interface ByteRange {
  readonly offset: number;
  readonly length: number;
}

/** A staged local file, and its place in the storage. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Some bytes of an object, with what the store says of the whole. */
export interface FileEnd {
  readonly bytes: Uint8Array;
  readonly size: number;
  readonly tag: string | undefined;
}

/** How the local cache gets at a store's files. Both calls fail where the file is missing, or no longer has `tag`. */
export interface ObjectStore {
  /** Differs between stores, and between ways of signing in to one. */
  readonly id: string;
  /** The last `length` bytes, or all of a shorter file. */
  readEnd(path: string, length: number, tag: string | undefined): Promise<FileEnd>;
  /** Hands exactly these bytes to `take`, piece by piece. */
  download(
    path: string,
    range: ByteRange,
    tag: string | undefined,
    take: (bytes: Uint8Array, offset: number) => Promise<void>,
  ): Promise<void>;
}

export interface Storage {
  /** Set where each call is a request over the network, and the engine cannot open the files. */
  readonly objectStore?: ObjectStore;
  /** A folder's own entries, sorted by name; none if it is missing. Only those after `after`, and `limit` at most. */
  list(folder: string, after?: string, limit?: number): Promise<Entry[]>;
  /** The names that `list` would give, at a fraction of its cost. */
  listNames(folder: string, after?: string, limit?: number): Promise<string[]>;
  /** Follows links. Undefined if nothing is there. */
  stat(path: string): Promise<Entry | undefined>;
  /** Undefined if the file is missing. */
  read(path: string, range?: ByteRange): Promise<Uint8Array | undefined>;
  /** Creates a file, whole and durable, unless it exists. Of racing callers exactly one gets true. */
  putIfAbsent(path: string, bytes: Uint8Array, modified?: number): Promise<boolean>;
  /** Creates or replaces a file, whole and durable. */
  put(path: string, bytes: Uint8Array): Promise<void>;
  /** Removes a file or a link, if it is there. */
  delete(path: string): Promise<void>;
  /** Removes files in their order. An object store takes up to 1,000 at a time, in any order within those. */
  deleteAll(paths: readonly string[]): Promise<void>;
  /** Removes a folder if it holds nothing. A store whose folders end with their last file has no need of it. */
  deleteIfEmpty?(folder: string): Promise<void>;
  /** Removes a folder with all that it holds, without following links. */
  deleteFolder(folder: string): Promise<void>;
  /** Lends a hidden local folder, from which files can be published under `near`, and removes it afterwards. */
  withStaging<Result>(near: string, work: (folder: string) => Promise<Result>): Promise<Result>;
  /** Moves staged files to their places, durably. */
  publish(moves: readonly Move[]): Promise<void>;
}
