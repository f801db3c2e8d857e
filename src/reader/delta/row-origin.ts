// What a scan can say of a row beyond its columns: its file, its position there, and its tracked id.
import type { AddFile, FilePart, Snapshot } from "../../delta/index.js";
import { FILE_FIELDS, fileFacts, metadataColumn } from "../../files/index.js";
import { callFunction } from "../../functions/index.js";
import { type Attribute, literal, newAttribute, type Typed } from "../../plan/index.js";
import type { Settings } from "../../settings/settings.js";
import { type DataType, type Struct, T } from "../../types/index.js";
import type { Value } from "../../values/index.js";
import type { PartColumn } from "./parts.js";

export interface LivePart extends FilePart {
  readonly file: AddFile;
  /** Among all the scan's files, skipped ones included. */
  readonly position: number;
}

const TRACKING_FIELDS = ["row_id", "base_row_id", "default_row_commit_version", "row_commit_version"];

/** The hidden column `_metadata`, under another name if the table has taken that one. */
export function hiddenMetadata(snapshot: Snapshot): Attribute {
  const isTaken = (name: string): boolean => snapshot.schema.names.some((own) => own.toLowerCase() === name);
  const column = metadataColumn(isTaken, true);
  const tracking = snapshot.rowTrackingColumns
    ? TRACKING_FIELDS.map((field) => T.field(field, T.long, false))
    : [];
  return { ...column, type: T.struct([...(column.type as Struct).fields, ...tracking]) };
}

/** The values of `FILE_FIELDS`. */
function factsOf(snapshot: Snapshot, file: AddFile): Value[] {
  const path = snapshot.pathOf(file);
  return fileFacts({
    path,
    name: path.slice(path.lastIndexOf("/") + 1),
    size: file.size,
    modified: file.modificationTime,
  });
}

function long(value: number | undefined): Value {
  return value === undefined ? null : BigInt(value);
}

/** Makes expressions, and collects the columns that the scan must read for them. */
export class RowOrigin {
  readonly columns: PartColumn<LivePart>[] = [];
  /** A scan can read each column of a file only once. */
  readonly #stored = new Map<string, Attribute>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly settings: Settings,
  ) {}

  #read(source: PartColumn<LivePart>["source"], type: DataType = T.long): Attribute {
    const attribute = newAttribute("origin", type);
    this.columns.push({ attribute, source });
    return attribute;
  }

  /** A rewritten file keeps its rows' values in a hidden column; for other rows they follow from the log. */
  #tracked(name: string | undefined, fresh: Typed): Typed {
    if (!name) return fresh;
    const stored = this.#stored.get(name) ?? this.#read({ from: "data", column: { name } });
    this.#stored.set(name, stored);
    return callFunction("coalesce", [stored, fresh], this.settings);
  }

  #baseRowId(): Typed {
    return this.#read(({ file }) => long(file.baseRowId));
  }

  #defaultCommitVersion(): Typed {
    return this.#read(({ file }) => long(file.defaultRowCommitVersion));
  }

  fileIndex(type: DataType): Typed {
    return this.#read(({ position }) => (type.kind === "long" ? long(position) : position), type);
  }

  rowIndex(): Typed {
    return this.#read({ from: "rowIndex" });
  }

  rowId(): Typed {
    const fresh = callFunction("+", [this.#baseRowId(), this.rowIndex()], this.settings);
    return this.#tracked(this.snapshot.rowTrackingColumns?.rowId, fresh);
  }

  rowCommitVersion(): Typed {
    return this.#tracked(this.snapshot.rowTrackingColumns?.rowCommitVersion, this.#defaultCommitVersion());
  }

  /** The value of `hiddenMetadata`. */
  metadata({ names }: Struct): Typed {
    const values = [
      ...FILE_FIELDS.fields.map(({ dataType }, index) =>
        this.#read(({ file }) => factsOf(this.snapshot, file)[index], dataType),
      ),
      this.rowIndex(),
      ...(names.includes("row_id")
        ? [this.rowId(), this.#baseRowId(), this.#defaultCommitVersion(), this.rowCommitVersion()]
        : []),
    ];
    const args = values.flatMap((value, index) => [literal(names[index], T.string), value]);
    return callFunction("named_struct", args, this.settings);
  }
}
