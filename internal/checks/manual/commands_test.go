package manual

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/testkit"
)

var namedFile = regexp.MustCompile(`^# ([\w-]+\.\w+)\n`)

func TestConsoleBlocksPrintWhatTheyShow(t *testing.T) {
	if testing.Short() {
		t.Skip("the commands have their own tests under the race detector")
	}
	testkit.NeedProgram(t, "sh")
	bin := t.TempDir()
	must(0, os.Symlink(must(os.Executable()), filepath.Join(bin, "heft")))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))

	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		folder := t.TempDir()
		for _, b := range p.blocks {
			if name := namedFile.FindStringSubmatch(b.text); name != nil {
				must(0, os.WriteFile(filepath.Join(folder, name[1]), []byte(b.text), 0o600))
			}
			if b.language != "console" {
				continue
			}
			for _, turn := range strings.Split("\n"+b.text, "\n$ ")[1:] {
				command, want, _ := strings.Cut(turn, "\n")
				shell := exec.CommandContext(t.Context(), "sh", "-c", command)
				shell.Dir = folder
				got, err := shell.CombinedOutput()
				if !shows(want, string(got)) || (err != nil) != strings.Contains(want, "failed:") {
					t.Fatalf("line %d: `%s` printed (%v):\n%s\nand the page shows:\n%s", b.line, command, err, got, want)
				}
			}
		}
	})
}

// shows reports whether a page's lines stand for an output.
func shows(lines, output string) bool {
	pattern := regexp.QuoteMeta(strings.TrimSpace(lines) + "\n")
	pattern = regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllLiteralString(pattern, `(.*\n)*`)
	return regexp.MustCompile(`^` + pattern + `$`).MatchString(strings.TrimSpace(output) + "\n")
}

func TestOnlyDotsStandForOtherLines(t *testing.T) {
	for lines, want := range map[string]bool{"a\nb\nc": true, "a\n...\nc": true, "...\nb\n...": true, "a\nb": false, "a\n.\nc": false, "...\nd": false} {
		if got := shows(lines, "a\nb\nc\n"); got != want {
			t.Errorf("%q: %v", lines, got)
		}
	}
}

// commands returns the words of each command in a page's sh blocks and inline code.
func (p page) commands() (commands [][]string) {
	var text string
	for _, b := range p.in("sh") {
		text += strings.ReplaceAll(b.text, "\\\n", "")
	}
	for _, code := range regexp.MustCompile("`((?:heft|go test|go run) [^`]*)`").FindAllStringSubmatch(p.prose, -1) {
		text += strings.ReplaceAll(code[1], "\n", " ") + "\n"
	}
	text = regexp.MustCompile(`(?m)(^| )#.*`).ReplaceAllString(text, "")
	for _, command := range regexp.MustCompile(`\n| [|&>]+ ?`).Split(text, -1) {
		commands = append(commands, strings.Fields(strings.NewReplacer("'", "", `"`, "", `\|`, "|").Replace(command)))
	}
	return commands
}

func TestCommandsAndTheirFlagsExist(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for _, words := range p.commands() {
			at := slices.IndexFunc(words, func(w string) bool { return w == "heft" || w == "./cmd/heft" })
			if at < 0 || at+1 == len(words) || slices.Contains(words, "install") || slices.Contains(words, "build") {
				continue
			}
			var help bytes.Buffer
			if cli.Main(t.Context(), []string{words[at+1], "--help"}, &help, io.Discard) != 0 {
				t.Errorf("%s: there is no such command", words)
			}
			for _, word := range words[at+2:] {
				flag := regexp.MustCompile(`^--?[a-z][a-z-]*`).FindString(strings.TrimPrefix(word, "["))
				if flag != "" && !regexp.MustCompile(`(?m)^ +(-\w, )?`+flag+`[ ,]`).Match(help.Bytes()) {
					t.Errorf("%s: there is no flag %s", words, flag)
				}
			}
		}
	})
}

func TestPathsTestsAndBenchmarksExist(t *testing.T) {
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for _, words := range p.commands() {
			var tests []byte
			for _, word := range words {
				if regexp.MustCompile(`^(scripts|examples)/|^\./\w|^\.$`).MatchString(word) && (words[0] != "heft" || word[0] != '.') {
					folder := filepath.Join(root, strings.TrimSuffix(word, "..."))
					if _, err := os.Stat(folder); err != nil {
						t.Errorf("%s: %v", words, err)
					}
					for _, file := range must(filepath.Glob(folder + "/*_test.go")) {
						tests = append(tests, must(os.ReadFile(file))...)
					}
				}
			}
			for i, word := range words[:max(0, len(words)-1)] {
				if kind := map[string]string{"-run": "Test", "-bench": "Benchmark", "-fuzz": "Fuzz"}[word]; kind != "" && !hasFunc(tests, kind, words[i+1]) {
					t.Errorf("%s: no %s matches %s", words, kind, words[i+1])
				}
			}
		}
	})
}

// hasFunc reports whether each choice of a -run or -bench pattern selects a function of the source.
func hasFunc(source []byte, kind, pattern string) bool {
	names := regexp.MustCompile(`(?m)^func (`+kind+`\w+)`).FindAllSubmatch(source, -1)
	for choice := range strings.SplitSeq(pattern, "|") {
		top, _, _ := strings.Cut(choice, "/")
		selects := regexp.MustCompile(strings.Trim(top, "()"))
		if top != "^$" && top != "-" && !slices.ContainsFunc(names, func(name [][]byte) bool { return selects.Match(name[1]) }) {
			return false
		}
	}
	return true
}
