package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/heftsim/heft/scenarios"
)

// JUnit gathers how scenarios went, as the XML that CI servers show. A scenario is one
// test, so that its history there outlasts changes to its lines.
type JUnit struct{ suite junitSuite }

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
	Time     span   `xml:"time,attr"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name     string        `xml:"name,attr"`
	Class    string        `xml:"classname,attr"`
	File     string        `xml:"file,attr,omitempty"`
	Time     span          `xml:"time,attr"`
	Failure  *junitFailure `xml:"failure"`
	Error    *junitFailure `xml:"error"`
	Verdict  string        `xml:"system-out,omitempty"`
	Warnings string        `xml:"system-err,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// span is written in seconds, and never with an exponent.
type span time.Duration

func (s span) MarshalText() ([]byte, error) { return []byte(fixed(time.Duration(s).Seconds(), 3)), nil }

// Add notes a scenario's result, or the error that left it without one. A built-in has no file.
func (j *JUnit) Add(name, file string, took time.Duration, result *scenarios.Result, err error) {
	test := junitCase{Name: Plain(name), Class: "heft", File: Plain(file), Time: span(took)}
	if err != nil {
		text := PlainLines(err.Error())
		first, _, _ := strings.Cut(text, "\n")
		test.Error = &junitFailure{Message: first, Type: "bad input", Text: text}
		j.suite.Errors++
	} else if test.describe(result); test.Failure != nil {
		j.suite.Failures++
	}
	j.suite.Tests++
	j.suite.Time += test.Time
	j.suite.Cases = append(j.suite.Cases, test)
}

func (test *junitCase) describe(result *scenarios.Result) {
	var verdict, warnings, failures strings.Builder
	Run(&verdict, result, false)
	for _, warning := range result.Warnings {
		line(&warnings, "warning: %s", warning)
	}
	test.Verdict, test.Warnings = verdict.String(), warnings.String()
	for _, check := range result.Checks {
		if check.Passed {
			continue
		}
		if test.Failure == nil {
			test.Failure = &junitFailure{Message: headline(check), Type: "expectation"}
		}
		fmt.Fprintln(&failures, PlainLines(Failure(check)))
		test.Failure.Text = failures.String()
	}
}

// Write writes the report.
func (j *JUnit) Write(w io.Writer) error {
	j.suite.Name = "heft"
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}{junitCounts: j.suite.junitCounts, Suite: j.suite}, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
