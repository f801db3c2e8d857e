import { requireString } from "../column/index.js";
import { AnalysisException, showValue, wrongArgumentType } from "../errors/index.js";
import { builtInSources } from "../sources/index.js";
import { DataSource } from "../sources/user/classes.js";
import { type DataSourceClass, userSource } from "../sources/user/row.js";
import type { SessionState } from "./state.js";

/** `spark.dataSource`. */
export class DataSourceRegistration {
  readonly #session: SessionState;

  /** @internal */
  constructor(session: SessionState) {
    this.#session = session;
  }

  /** Makes a subclass of `DataSource` a format of this session, in place of an earlier one of its name. */
  register(dataSource: DataSourceClass): void {
    if (!(dataSource?.prototype instanceof DataSource))
      throw wrongArgumentType("dataSource", "a class that extends DataSource", dataSource);
    const given: unknown = dataSource.name;
    const name = requireString(
      "name",
      typeof given === "function" ? given.call(dataSource) : given,
    ).toLowerCase();
    this.#session.backend.require?.("dataSource", name);
    if (name === "") throw wrongArgumentType("dataSource", "a class with a name", dataSource);
    if (builtInSources().find(name))
      throw new AnalysisException(
        "DATA_SOURCE_ALREADY_EXISTS",
        `The format ${showValue(name)} is built in. Give the source another name.`,
      );
    this.#session.sources.add(userSource(name, dataSource));
  }
}
