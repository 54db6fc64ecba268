// Package formats has no code but its tests, which open a synthetic sample of each stored format as
// a release wrote it. The files in testdata are never changed or made again: a test that fails here
// means that users' files have been broken. A new version of a format gets a new folder.
//
// Beside each sample, NAME.txt or NAME.json lists what it holds. Those are stored facts, and never the results of
// simulating, which a later release may correct. This writes the files that are missing, and no other:
//
//	go test ./internal/checks/formats -create
package formats
