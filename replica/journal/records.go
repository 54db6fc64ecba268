package journal

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/heftsim/heft"
)

// Detect reports whether a stream is a recording, plain or gzipped. It only peeks.
// It is not promised, and may change in any release.
func Detect(r *bufio.Reader) bool {
	start, _ := r.Peek(len(magic)) // A shorter stream is no recording.
	if isGzip(start) {
		start, _ = r.Peek(r.Size())
		plain, err := gzip.NewReader(bytes.NewReader(start))
		if err != nil {
			return false
		}
		start, _ = io.ReadAll(io.LimitReader(plain, int64(len(magic))))
	}
	return string(start) == magic
}

func isGzip(start []byte) bool { return bytes.HasPrefix(start, []byte{0x1f, 0x8b}) }

// record is a node of a linked list, so that the records which every playback has passed are freed. Its entries stay
// packed as in the file, since forks may keep every record.
type record struct {
	entries []byte
	next    *record
}

type entry struct {
	tag          byte
	slot, length int    // of an input
	name, data   []byte // only a file has a name
}

// records reads the records of a stream.
type records struct {
	source   *bufio.Reader
	offset   int64
	checksum uint32
	steps    uint64 // up to the end of the last one read
	ending   Ending // once the stream has ended
	cause    string // of the ending Stopped
	err      error  // once the stream has ended: io.EOF, unless it is corrupt
}

func openRecords(r io.Reader) (*records, error) {
	source := bufio.NewReader(r)
	if !Detect(source) {
		return nil, errors.New("this is not a room's recording")
	}
	if start, _ := source.Peek(2); isGzip(start) {
		plain, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		source = bufio.NewReader(plain)
	}
	var start [len(magic) + 4]byte
	if _, err := io.ReadFull(source, start[:]); err != nil {
		return nil, errNoHeader
	}
	if found := binary.LittleEndian.Uint32(start[len(magic):]); found != formatVersion {
		return nil, fmt.Errorf("the recording has version %d; this heft reads version %d", found, formatVersion)
	}
	return &records{source: source, offset: int64(len(start))}, nil
}

// after returns the record that follows another, or nil with the cause in err.
func (rs *records) after(r *record) *record {
	if r.next != nil || rs.err != nil {
		return r.next
	}
	data, err := rs.read()
	if err == nil {
		err = rs.check(data)
	}
	switch {
	case err == nil:
		r.next = &record{entries: data}
		rs.offset += int64(recordStart + len(data) + recordEnd)
	case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		rs.err = fmt.Errorf("the recording is corrupt in the record at byte %d, after step %d: %w", rs.offset, rs.steps, err)
	case rs.ending == "":
		rs.err, rs.ending = io.EOF, Cut
	default:
		rs.err = io.EOF
	}
	return r.next
}

func (rs *records) read() ([]byte, error) {
	var start [recordStart]byte
	n, err := io.ReadFull(rs.source, start[:])
	length := binary.LittleEndian.Uint32(start[:])
	switch {
	case rs.ending != "" && n > 0:
		return nil, errors.New("it comes after the recording's end")
	case err != nil:
		return nil, err
	case start == [recordStart]byte{} && rs.hasOnlyZeros():
		return nil, io.EOF
	case crc32.ChecksumIEEE(start[:4]) != binary.LittleEndian.Uint32(start[4:]):
		return nil, errors.New("its length's checksum is wrong")
	case length > maxRecord:
		return nil, fmt.Errorf("it has over %d MiB", maxRecord>>20)
	}
	var content bytes.Buffer // It grows only as far as there is data, so a false length costs no memory.
	if _, err := io.CopyN(&content, rs.source, int64(length)+recordEnd); err != nil {
		return nil, err
	}
	data := content.Bytes()[:length]
	rs.checksum = crc32.Update(rs.checksum, crc32.IEEETable, data)
	if rs.checksum != binary.LittleEndian.Uint32(content.Bytes()[length:]) {
		return nil, errors.New("its checksum is wrong")
	}
	return data, nil
}

// hasOnlyZeros reports whether the rest of the stream is zeros, as a power cut can leave a file.
func (rs *records) hasOnlyZeros() bool {
	for {
		if b, err := rs.source.ReadByte(); err != nil || b != 0 {
			return err != nil
		}
	}
}

// check goes through a new record's entries, and notes their steps and any ending.
func (rs *records) check(entries []byte) error {
	f, steps := fields{rest: entries}, rs.steps
	for count := 0; len(f.rest) > 0; count++ {
		if rs.ending != "" {
			return errors.New("it goes on after the recording's end")
		}
		e := f.entry()
		switch e.tag {
		case tagLabel, tagSnapshot, tagFile, tagInput, tagHash:
		case tagStep:
			steps++
		case tagClosed:
			rs.ending = Closed
		case tagBroken:
			rs.ending = Broken
		case tagStopped:
			rs.ending = Stopped
			rs.cause = string(e.data)
		default:
			return fmt.Errorf("an entry has the unknown tag %q", e.tag)
		}
		if f.failed || count == maxEntries {
			return errors.New("an entry does not fit in it")
		}
	}
	rs.steps = steps
	return nil
}

// fields reads the fields of a record's entries.
type fields struct {
	rest   []byte
	failed bool
}

// entry reads the next entry, of which there must be one.
func (f *fields) entry() entry {
	e := entry{tag: f.bytes(1)[0]}
	switch e.tag {
	case tagLabel, tagSnapshot:
		e.data = f.blob()
	case tagFile:
		e.name = f.blob()
		e.data = f.blob()
	case tagInput:
		e.slot = f.number(heft.MaxPlayers - 1)
		e.length = f.number(maxInput)
		e.data = f.blob()
	case tagStep:
		e.data = f.bytes(2)
	case tagHash:
		e.data = f.bytes(8)
	case tagStopped:
		e.data = f.bytes(f.number(maxCause))
	}
	return e
}

func (f *fields) bytes(n int) (data []byte) {
	f.failed = f.failed || n > len(f.rest)
	n = min(n, len(f.rest))
	data, f.rest = f.rest[:n], f.rest[n:]
	return data
}

func (f *fields) number(most int) int {
	value, size := binary.Uvarint(f.rest)
	if size <= 0 || value > uint64(most) {
		f.failed = true
		return 0
	}
	f.rest = f.rest[size:]
	return int(value)
}

func (f *fields) blob() []byte { return f.bytes(f.number(maxRecord)) }
