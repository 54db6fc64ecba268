package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/heftsim/heft/scenarios"
)

// spoolMemory is how many bytes of events are kept in memory.
const spoolMemory = 8 << 20

// eventSpool keeps a replay's events as JSON until its result is known, in a temporary file if there are many.
// They cannot be printed as they come, since a trace may be going to the same place, or the replay may fail.
type eventSpool struct {
	text   bytes.Buffer
	file   *os.File // holds the events before those in text, or is nil
	isUsed bool
	err    error
}

func (s *eventSpool) add(e scenarios.Event) {
	if s.err != nil {
		return
	}
	if s.isUsed {
		s.text.WriteByte(',')
	}
	s.isUsed = true
	var text []byte
	text, s.err = json.Marshal(&e)
	s.text.Write(text)
	if s.text.Len() >= spoolMemory && s.err == nil {
		s.err = s.spill()
	}
}

func (s *eventSpool) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "heft-events-"); err != nil {
			return err
		}
		_ = os.Remove(s.file.Name()) // so that a kill leaves nothing behind; on Windows, it is close that removes it
	}
	_, err = s.text.WriteTo(s.file)
	return err
}

// writeResult writes a result. If the spool has events, the result must have none of its own.
func (s *eventSpool) writeResult(w io.Writer, result *scenarios.Result) error {
	if s.err != nil {
		return fmt.Errorf("cannot keep the replay's events: %w", s.err)
	}
	text, err := json.Marshal(result)
	if err != nil {
		return err
	}
	const key = `"events":[`
	before, after, _ := bytes.Cut(text, []byte(key))
	fmt.Fprint(w, string(before), key)
	if s.file != nil {
		if _, err := s.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.Copy(w, s.file); err != nil {
			return err
		}
	}
	_, err = fmt.Fprintf(w, "%s%s\n", s.text.Bytes(), after)
	return err
}

func (s *eventSpool) close() {
	if s.file != nil {
		_ = s.file.Close() // its content is of no more use
		_ = os.Remove(s.file.Name())
	}
}
