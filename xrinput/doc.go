// Package xrinput has tracked input as OpenXR gives it, a [Frame] at a time,
// and reads it from pose logs.
//
// [Open] finds a log's format from its content, and a table's layout from its
// names and its data. It infers only what the data proves, and otherwise fails with
// a question, which [Options] or a [Mapping] can answer. Its [Reader]
// streams frames in flat memory: in metres, seconds and OpenXR's axes, with a
// clock that starts at 0 and only rises. Real logs are dirty, so the reader also
// cleans them. A lost device is not Tracked, and a step that no hand made is
// marked as Jumped, so that neither can be read as motion. Everything that was
// guessed or repaired is listed in the [Report]. For a study, [Find] lists a
// folder's logs and [Alike] has them read alike.
//
// [Writer] writes heft's own format and [CSVWriter] a plain table. [Interpolate]
// gives the poses between two frames.
//
// The reader's stages are in folders under internal. In their order: formats finds the format, table
// reads rows and columns, infer settles the conventions, and clean converts and cleans the rows.
// They share logfile and text for files, columns for names and mappings, and row and units.
package xrinput
