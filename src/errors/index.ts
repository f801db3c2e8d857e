export * from "./common.js";
export * from "./exceptions.js";
export * from "./secrets.js";
export * from "./wording.js";
