export { streamPath, streamTable } from "./load.js";
export { StreamingQueryManager } from "./manager.js";
export { type StreamingQuery, StreamingQueryException, type StreamingQueryProgress } from "./query.js";
export { isStreaming, needsState, refuseStreaming } from "./stream-plan.js";
export type { TriggerKeywords } from "./trigger.js";
