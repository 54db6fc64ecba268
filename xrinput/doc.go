// Package xrinput has tracked input as OpenXR gives it, a [Frame] at a time,
// and reads it from pose logs.
//
// [Open] finds a log's format from its content, and a table's layout from its
// names and its data; a [Mapping] covers what they leave unclear. Its [Reader]
// streams frames in flat memory: in metres, seconds and OpenXR's axes, with a
// clock that starts at 0 and only rises. Real logs are dirty, so the reader also
// cleans them. A lost device is not Tracked, and a step that no hand made is
// marked as Jumped, so that neither can be read as motion. Everything that was
// guessed or repaired is listed in the [Report]. For a study, [Find] lists a
// folder's logs and [Alike] has them read on their pooled evidence.
//
// [Writer] writes heft's own format and [CSVWriter] a plain table. [Interpolate]
// gives the poses between two frames.
package xrinput
