import type { TableMerge } from "../merge/index.js";
import type { Expression, Relation } from "../plan/index.js";
import type { Assignment, Name, Properties } from "../sql/commands/index.js";
import type { Location } from "../storage/index.js";
import type { TargetNames } from "../writer/target-rows.js";
import type { OptimizeRequest } from "./optimize.js";
import type { RestorePoint } from "./restore.js";

export interface TableUpdate {
  readonly condition?: Expression;
  readonly assignments: readonly Assignment[];
}

/** A Delta table as a back end has opened it. Each operation works on the version that is then the latest. */
export interface TableHandle {
  /** Empty where it is known by its path alone. */
  readonly name: Name;
  /** Its root, as a reader of the same session takes it. */
  readonly path: string;
  /** Where this process finds its files. It throws for a server's table. */
  readonly location: Location;
  /** Its rows, under the last schema that was seen. */
  relation(): Relation;
  merge(request: TableMerge): Promise<Relation>;
  update(target: TargetNames, update: TableUpdate): Promise<unknown>;
  delete(target: TargetNames, condition: Expression | undefined): Promise<unknown>;
  setProperties(properties: Properties): Promise<unknown>;
  optimize(request: OptimizeRequest): Promise<Relation>;
  vacuum(retentionHours: number | undefined): Promise<unknown>;
  restore(point: RestorePoint): Promise<Relation>;
  detail(): Promise<Relation>;
  history(limit: number | undefined): Promise<Relation>;
}
