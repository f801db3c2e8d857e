import { AnalysisException } from "../../errors/index.js";
import type { Relation } from "../../plan/index.js";
import type { Options } from "../../settings/options.js";
import type { Location } from "../../storage/index.js";
import type { ReadHost } from "../host.js";
import { asksForChanges, feedRelation, warnOfIdleBounds } from "./feed-options.js";
import { snapshotRelation } from "./scan.js";
import { resolveVersion } from "./time-travel.js";

/** What a batch read of a Delta table gives: its latest rows, those of an earlier version, or its changes. */
export async function deltaRelation(
  { settings }: ReadHost,
  location: Location,
  options: Options,
): Promise<Relation> {
  const readsChanges = asksForChanges(options);
  const { latest, travelled } = await resolveVersion(location, options, settings);
  if (readsChanges && travelled) {
    throw new AnalysisException(
      "DELTA_UNSUPPORTED_TIME_TRAVEL_VIEWS",
      "The change data feed cannot be read as of a version or a time. Use endingVersion or endingTimestamp.",
    );
  }
  if (readsChanges) return feedRelation(latest, options, settings);
  if ((travelled ?? latest).schema.length === 0)
    throw new AnalysisException(
      "DELTA_READ_TABLE_WITHOUT_COLUMNS",
      `The table at ${latest.log.root} has no columns yet. Write to it with the option mergeSchema.`,
    );
  warnOfIdleBounds(options);
  return snapshotRelation(travelled ?? latest, { pinned: travelled !== undefined });
}
