package main

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/heftsim/heft/geom"
)

// readOutcome reads a driver's answer, in the form that protocol.go describes.
func (t trial) readOutcome(lines *bufio.Reader) (outcome, error) {
	var o outcome
	for range t.frames {
		frame := make([]state, len(t.Bodies))
		for i := range frame {
			n, err := readNumbers(lines, 10)
			if err != nil {
				return outcome{}, fmt.Errorf("body %d: %w", i, err)
			}
			rotation := geom.QuatFromArray([4]float64(n[3:7])).Unit()
			frame[i] = state{geom.Pose{Position: geom.V(n[0], n[1], n[2]), Rotation: rotation}, geom.V(n[7], n[8], n[9])}
		}
		o.frames = append(o.frames, frame)
	}
	steps, err := readNumbers(lines, t.timedSteps())
	if err != nil {
		return outcome{}, fmt.Errorf("CPU times: %w", err)
	}
	for _, seconds := range steps {
		o.steps = append(o.steps, time.Duration(seconds*float64(time.Second)))
	}
	if o.figures, err = readFigures(lines); err != nil {
		return outcome{}, fmt.Errorf("figures: %w", err)
	}
	return o, nil
}

func readLine(lines *bufio.Reader) (string, error) {
	line, err := lines.ReadString('\n')
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return strings.TrimSpace(line), err
}

func readNumbers(lines *bufio.Reader, count int) ([]float64, error) {
	line, err := readLine(lines)
	if err != nil {
		return nil, err
	}
	fields := strings.Fields(line)
	if len(fields) != count {
		return nil, fmt.Errorf("%q has %d numbers, want %d", line, len(fields), count)
	}
	numbers := make([]float64, count)
	for i, field := range fields {
		if numbers[i], err = parseNumber(field); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

func readFigures(lines *bufio.Reader) (map[string]float64, error) {
	line, err := readLine(lines)
	if err != nil {
		return nil, err
	}
	figures := map[string]float64{}
	for pair := range slices.Chunk(strings.Fields(line), 2) {
		if len(pair) < 2 {
			return nil, fmt.Errorf("%q has no number", pair[0])
		}
		if figures[pair[0]], err = parseNumber(pair[1]); err != nil {
			return nil, err
		}
	}
	return figures, nil
}

func parseNumber(field string) (float64, error) {
	number, err := strconv.ParseFloat(field, 64)
	if err != nil || !geom.IsFinite(number) {
		return 0, fmt.Errorf("%q is not a finite number", field)
	}
	return number, nil
}
