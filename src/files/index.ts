export { partitionSchema, partitionValues } from "./partitions.js";
export { type DataFile, type KnownFiles, type Listing, listFiles } from "./listing.js";
export { readFiles, readListing } from "./read.js";
export { maxRowsPerFile, writeFiles, type WriteRequest } from "./write.js";
export { FILE_FIELDS, fileFacts, metadataColumn } from "./metadata.js";
