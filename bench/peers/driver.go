package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
)

// A driver is a peer's running process. It lives through all trials, so that a
// just-in-time compiler does its work only once.
type driver struct {
	title   string
	process *exec.Cmd
	input   io.WriteCloser
	output  io.ReadCloser
	lines   *bufio.Reader
}

func startDriver(dir string, command []string) (*driver, error) {
	d := &driver{process: exec.Command(command[0], command[1:]...)}
	d.process.Dir, d.process.Stderr = dir, os.Stderr
	var err error
	if d.input, err = d.process.StdinPipe(); err != nil {
		return nil, err
	}
	if d.output, err = d.process.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := d.process.Start(); err != nil {
		return nil, err
	}
	d.lines = bufio.NewReader(d.output)
	if d.title, err = readLine(d.lines); err != nil {
		return nil, fmt.Errorf("its driver did not start: %w", errors.Join(err, d.stop()))
	}
	return d, nil
}

func (d *driver) run(t trial) (outcome, error) {
	text, err := t.encode()
	if err != nil {
		return outcome{}, err
	}
	if _, err := io.WriteString(d.input, text); err != nil {
		return outcome{}, err
	}
	return t.readOutcome(d.lines)
}

// stop also closes the output, or a driver in the middle of an answer would wait for ever.
func (d *driver) stop() error {
	return errors.Join(d.input.Close(), d.output.Close(), d.process.Wait())
}
