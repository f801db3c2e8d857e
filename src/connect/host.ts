import type { Backend } from "../backend/backend.js";
import type { Settings } from "../settings/settings.js";
import type { CommandHost } from "../table/host.js";

/** What a connection to a server needs of its session. It has no catalog or engine in this process. */
export interface ConnectHost extends CommandHost {
  readonly backend: Backend;
  readonly firstSettings: Settings;
  requireLive(): void;
}
