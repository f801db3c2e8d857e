import type { FrameHost } from "../frame/frame.js";
import type { WriteHost } from "../writer/host.js";

/** What a streaming query needs of a session. */
export type StreamHost = WriteHost & FrameHost & { requireLive(): void };
