package manual

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/cli"
)

const root = "../../.."

// TestMain lets a link to the test's program stand in for heft.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "heft" {
		os.Exit(cli.Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
	}
	m.Run()
}

// block is a fenced block of a page.
type block struct {
	language, text string
	line           int
}

type page struct {
	path   string
	prose  string // all outside the blocks
	blocks []block
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readPage(path string) page {
	p := page{path: path}
	var open *block
	var indent string
	for i, line := range strings.Split(string(must(os.ReadFile(path))), "\n") {
		before, language, isFence := strings.Cut(line, "```")
		switch isFence = isFence && strings.TrimSpace(before) == ""; {
		case isFence && open == nil:
			open, indent = &block{language: language, line: i + 1}, before
		case isFence:
			p.blocks, open = append(p.blocks, *open), nil
		case open != nil:
			open.text += strings.TrimPrefix(line, indent) + "\n"
		default:
			p.prose += line + "\n"
		}
	}
	return p
}

func eachPage(t *testing.T, test func(*testing.T, page)) {
	t.Helper()
	for _, path := range append(must(filepath.Glob(root+"/docs/*.md")), root+"/README.md", root+"/CHANGELOG.md") {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, readPage(path)) })
	}
}

func (p page) in(languages ...string) []block {
	return slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return !slices.Contains(languages, b.language) })
}

// anchors returns the page's headings as GitHub spells them in links.
func (p page) anchors() (anchors []string) {
	dropped := regexp.MustCompile(`[^\p{L}\p{N} _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(p.prose, -1) {
		anchors = append(anchors, strings.ReplaceAll(dropped.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]*)#?([^):]*)\)`) // none with a scheme
	eachPage(t, func(t *testing.T, p page) {
		t.Helper()
		for _, parts := range link.FindAllStringSubmatch(p.prose, -1) {
			path, anchor := p.path, parts[2]
			if parts[1] != "" {
				path = filepath.Join(filepath.Dir(p.path), parts[1])
			}
			if _, err := os.Stat(path); err != nil {
				t.Error(err)
			} else if anchor != "" && !slices.Contains(readPage(path).anchors(), anchor) {
				t.Errorf("%s has no heading #%s", path, anchor)
			}
		}
	})
}

func TestReadmeListsEveryPage(t *testing.T) {
	readme := readPage(root + "/README.md").prose
	for _, path := range must(filepath.Glob(root + "/docs/*.md")) {
		if name := "docs/" + filepath.Base(path); !strings.Contains(readme, "]("+name+")") {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}
