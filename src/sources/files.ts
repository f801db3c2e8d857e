// What every format of plain files shares: folders, partitions, and streams of the files that arrive.
import type { Format } from "../files/format.js";
import { optionsOfFormat } from "../files/checks.js";
import { readFiles } from "../files/index.js";
import { refuseDeltaOptions } from "../reader/load.js";
import { locate } from "../storage/index.js";
import { cloudFileStream, fileStream, STREAM_OPTIONS } from "../streaming/file-source.js";
import type { SourceRow } from "../streaming/host.js";
import { writePlain } from "../writer/save-plain.js";

function streamOptions(format: Format): string[] {
  return [...optionsOfFormat(format), ...STREAM_OPTIONS, "rescuedDataColumn"];
}

export function plainFiles(files: Format): SourceRow {
  const format = files.name.toLowerCase();
  const own = optionsOfFormat(files);
  return {
    name: format,
    isStored: true,
    files,
    options: { read: own, write: own, readStream: streamOptions(files) },
    read(session, read) {
      refuseDeltaOptions(read.options, `${format} data`);
      return readFiles(session, { ...read, format });
    },
    write: (session, path, write) =>
      writePlain(session, format, locate(path!, session.settings, write.options), write.data, write),
    readStream: (session, read) => fileStream(session, format, read),
  };
}

export function cloudFiles(formats: readonly Format[]): SourceRow {
  const own = formats.flatMap(streamOptions);
  return {
    name: "cloudfiles",
    options: { readStream: [...own, ...own.map((name) => `cloudFiles.${name}`)] },
    readStream: cloudFileStream,
  };
}
