package scenarios

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/xrinput"
)

// A scenario from a stranger may name any file, and its errors may end up in a public CI log.
// So an error quotes a file only if the file has shown itself to be what the scenario says it is.
// Errors of meshes quote nothing at all.

// parseNamedProfile is [ParseProfile] for a file that a scenario names.
func parseNamedProfile(source io.Reader, path string) (grip.Profile, error) {
	var text bytes.Buffer
	profile, err := ParseProfile(io.TeeReader(source, &text), path)
	if err != nil && !bytes.Contains(text.Bytes(), []byte("heft_profile")) {
		return profile, fmt.Errorf("%s: this is no throw profile, which is JSON or YAML with the key \"heft_profile\"", path)
	}
	return profile, err
}

// parseNamedMapping is [xrinput.ReadMapping] for a file that a scenario names.
// One valid line shows that the file is a mapping.
func parseNamedMapping(source io.Reader, path string) (*xrinput.Mapping, error) {
	var text bytes.Buffer
	mapping, err := xrinput.ReadMapping(io.TeeReader(source, &text), path)
	if err == nil {
		return mapping, nil
	}
	for line := range bytes.Lines(text.Bytes()) {
		if _, fault := xrinput.ReadMapping(bytes.NewReader(line), path); fault == nil {
			return nil, err
		}
	}
	return nil, withoutQuotes(err)
}

// namedLogError returns the error to report for a log that a scenario names, and that does not open.
// A fault in a cell shows that the file has a log's columns, unless a mapping made a table of it.
func namedLogError(err error, options xrinput.Options) error {
	fault, ok := errors.AsType[*xrinput.Error](err)
	if ok && options.Mapping == nil && strings.HasPrefix(fault.Err.Error(), "column ") {
		return err
	}
	return withoutQuotes(err)
}

var quotation = regexp.MustCompile(`"(\\.|[^"\\])*"`)

// unquotedError is an error of package xrinput, with its quotations left out.
type unquotedError struct{ error }

func (e unquotedError) Error() string {
	return quotation.ReplaceAllString(e.error.Error(), `"…"`) + " (`heft inspect` shows the text that is left out here)"
}

func (e unquotedError) Unwrap() error { return e.error }

func withoutQuotes(err error) error {
	if quotation.MatchString(err.Error()) {
		return unquotedError{err}
	}
	return err
}
