package text

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

func linesOf(t *testing.T, r io.Reader) *Lines {
	t.Helper()
	source, err := NewSource(r)
	if err != nil {
		t.Fatal(err)
	}
	return NewLines(source)
}

func TestNumberHasTheStandardLibrarysBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300_000 {
		word := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(20)-8), "ffeg"[trial%4], random.IntN(20)-1, 64)
		want, _ := strconv.ParseFloat(word, 64)
		if got, err := Number([]byte(word)); err != nil || math.Float64bits(got) != math.Float64bits(want) {
			t.Fatalf("%s gives %v (%v), want %v", word, got, err, want)
		}
	}
}

func TestWordsThatAreNoNumber(t *testing.T) {
	for _, word := range []string{"", "-", ".", "1.2.3", "--1", "1e", "0x10", "1_000", "1 2", "nan", "-Inf", "1e400"} {
		if value, err := Number([]byte(word)); err == nil {
			t.Errorf("%q gives %v", word, value)
		}
	}
}

func TestLinesAreNumberedAsAnEditorShowsThem(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
		text := strings.Join([]string{"a", "", "b", " ", "", "c\x00\x00"}, end)
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			lines := linesOf(t, source)
			var err error
			var got []string
			for err == nil {
				var line []byte
				if line, err = lines.Next(); err == nil {
					got = append(got, strconv.Itoa(lines.Number)+strings.TrimSpace(string(line)))
				}
			}
			if !errors.Is(err, io.EOF) || !lines.Unended || !slices.Equal(got, []string{"1a", "3b", "6c"}) {
				t.Errorf("with %q the lines are %q (%v)", end, got, err)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for text, want := range map[string]string{
		strings.Repeat("\n", maxEmptyLines+1): "empty lines",
		strings.Repeat("a,", MaxColumns):      "columns",
		strings.Repeat("a", MaxLine+1):        "bytes",
	} {
		_, err := NewTable(linesOf(t, strings.NewReader(text)), func([]string) (may, sure bool) { return false, false })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want a limit on %s", err, want)
		}
	}
}

func anyValue(random *rand.Rand, depth int) any {
	switch random.IntN(min(6, 4+depth)) {
	case 0:
		return random.NormFloat64() * 1e22
	case 1:
		return `"}]\ é<,:`[:random.IntN(5)] + "\n🎾"
	case 2:
		return random.IntN(2) == 0
	case 3:
		return nil
	case 4:
		return []any{anyValue(random, depth-1), []any{}, anyValue(random, depth-1)}
	}
	return map[string]any{"a": anyValue(random, depth-1), `"`: anyValue(random, depth-1)}
}

func TestJSONReadsWhatTheStandardLibraryWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		number, name := random.NormFloat64(), "<a>\t\""+strconv.Itoa(random.Int())
		line, err := json.Marshal(map[string]any{"a": anyValue(random, 4), "name": name, "o": anyValue(random, 4), "x": number})
		if err != nil {
			t.Fatal(err)
		}
		for length := range len(line) + 1 {
			var j JSON
			var gotName string
			var gotNumber float64
			j.Start(line[:length])
			for key := range j.Keys() {
				switch string(key) {
				case "name":
					gotName = string(j.Text())
				case "x":
					gotNumber = j.Number()
				default:
					j.Skip()
				}
			}
			err := j.End()
			if length < len(line) && !errors.Is(err, ErrUnfinished) || length == len(line) && (err != nil || gotName != name || gotNumber != number) {
				t.Fatalf("%s gives %q and %v (%v)", line[:length], gotName, gotNumber, err)
			}
		}
	}
}
