package xrinput

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// Mapping says what a table's columns mean, where their names do not. Readers may share one.
type Mapping struct {
	columns     columns.Mapping
	options     Options
	euler       string
	buttonRange float64
}

// ReadMapping reads a mapping file: lines of "key: value", as in YAML.
//
//	rate: 90
//	trial: Throw
//	right:
//	  position: [RacketX, RacketY, RacketZ]
//	  release: State=Released
//
// docs/pose-logs.md lists the keys. The name is for messages.
func ReadMapping(r io.Reader, name string) (*Mapping, error) {
	const mostLines = 1000
	source, err := text.NewSource(r)
	if err != nil {
		return nil, fileError(name, err)
	}
	file, m := textFile{Lines: text.NewLines(source), name: name}, &Mapping{columns: columns.Mapping{File: name}}
	var parent string
	for entries := 0; file.Number <= mostLines; {
		line, err := file.Next()
		switch {
		case errors.Is(err, io.EOF) && entries == 0:
			return nil, &Error{File: name, Err: errors.New("the mapping is empty")}
		case errors.Is(err, io.EOF):
			return m, nil
		case err != nil:
			return nil, file.fail(err)
		}
		content, _, _ := strings.Cut(" "+strings.ReplaceAll(string(line), "\t", " "), " #")
		key, value, found := strings.Cut(content, ":")
		if line[0] != ' ' && line[0] != '\t' && found {
			parent = ""
		}
		switch key, value = strings.Trim(strings.TrimSpace(key), `"'`), strings.TrimSpace(value); {
		case !found && (key == "" || key == "---"):
		case !found || strings.HasPrefix(key, "{") || strings.HasPrefix(value, "{"):
			err = errors.New(`expected one "key: value" a line, with a list written as [a, b, c]`)
		case value == "" && slices.Contains(deviceNames[:], strings.ToLower(key)):
			parent = key + "."
		default:
			entries++
			err = m.set(parent+key, value, file.Number)
		}
		if err != nil {
			return nil, file.fail(err)
		}
	}
	return nil, file.fail(fmt.Errorf("the mapping is longer than the limit of %d lines", mostLines))
}

func (m *Mapping) set(key, value string, line int) error {
	if err := m.columns.Add(key, value, line); err != nil {
		return err
	}
	word := func(key string) string { return strings.ToLower(m.columns.Value(key)) }
	o := &m.options
	o.Axes, o.LengthUnit, o.TimeUnit = Axes(word("axes")), LengthUnit(word("length_unit")), TimeUnit(word("time_unit"))
	o.AngleUnit, o.Quaternion, m.euler = AngleUnit(word("angle_unit")), QuaternionOrder(word("quaternion")), word("euler")
	positive := func(key string, into *float64) (err error) {
		if m.columns.Has(key) {
			if *into, err = strconv.ParseFloat(word(key), 64); err != nil || !(*into > 0 && *into <= maxDistance) {
				return fmt.Errorf("%s must be a number above 0, not %q", key, word(key))
			}
		}
		return nil
	}
	return errors.Join(positive("rate", &o.Rate), positive("button_range", &m.buttonRange),
		oneOf("order of Euler angles", m.euler, "xyz", "xzy", "yxz", "yzx", "zxy", "zyx"), o.Check())
}

// mapping returns what the user says of columns, or nil.
func (p *pass) mapping() *columns.Mapping {
	if p.options.Mapping == nil {
		return nil
	}
	return &p.options.Mapping.columns
}
