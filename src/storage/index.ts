export * from "./file-cache.js";
export { guarded } from "./local-errors.js";
export * from "./location.js";
export * from "./parallel.js";
export * from "./partition-path.js";
export * from "./protected.js";
export * from "./stored-object.js";
export type * from "./storage.js";
