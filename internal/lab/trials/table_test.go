package trials_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heftsim/heft/internal/lab/trials"
)

func read(text string) (*trials.Table, error) { return trials.Read(strings.NewReader(text), "t.csv") }

func describe(t *trials.Table) string {
	text := fmt.Sprint(t.Columns)
	for _, row := range t.Rows {
		text += fmt.Sprintf(" | %s %s %v %q", row.File, row.Trial, row.Target, row.Cells)
		if row.Release != nil {
			text += fmt.Sprint(" at ", *row.Release)
		}
	}
	return text
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const plain = "file,trial,target_x,target_y,target_z,release,who,mass\na.csv,1,0.5,0,-4,1.25,Zoé,-1.5\nb.csv,2,,,,,Al B,2\n"
	const want = `[who mass] | a.csv 1 &{0.5 0 -4} ["Zoé" "-1.5"] at 1.25 | b.csv 2 <nil> ["Al B" "2"]`
	german := strings.NewReplacer(",", ";", "0.5", "0,5", "1.25", "1,25", "1.5", "1,5").Replace(plain)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, ",", "\t"))
	for name, text := range map[string]string{
		"plain":            plain,
		"Excel's UTF-8":    "\ufeff" + strings.ReplaceAll(plain, "\n", ",,\r\n") + ",,,,,,,,,\r\n",
		"Excel in Germany": "sep=;\n" + strings.ReplaceAll(german, "é", "\xe9"),
		"Excel's Unicode":  wide,
		"an old Mac":       strings.ReplaceAll(plain, "\n", "\r"),
		"titles and notes": "Trial list for the study\n\n" + strings.ReplaceAll(plain, ",", " , ") + "# checked twice\n",
		"R's write.csv": `"","file","trial","target.x","target.y","target.z","release","who","mass"` +
			"\n" + `"1","a.csv",1,0.5,0,-4,1.25,"Zoé",-1.5` + "\n" + `"2","b.csv",2,NA,NA,NA,NA,"Al B",2`,
		"R's write.table": `"file" "trial" "target_x" "target_y" "target_z" "release" "who" "mass"` +
			"\n" + `"1" "a.csv" 1 0.5 0 -4 1.25 "Zoé" -1.5` + "\n" + `"2" "b.csv" 2 NA NA NA NA "Al B" 2`,
		"pandas":      ",file,trial,target_x,target_y,target_z,release,who,mass\n0,a.csv,1.0,0.5,0.0,-4.0,1.25,Zoé,-1.5\n1,b.csv,2.0,,,,,Al B,2\n",
		"other names": "File Name,Trial No,Target X (mm),Target Z (mm),Release Time (ms),who,mass\na.csv,1,500,−4000,1250,Zoé,-1.5\nb.csv,2,,,,Al B,2\n",
		"a tuple":     "file,trial,target,release,who,mass\na.csv,1,\"(0.5, 0, -4)\",1.25,Zoé,-1.5\nb.csv,2,,,Al B,2\n",
	} {
		if table, err := read(text); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := describe(table); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestLabelsThatShareARolesNamePassThrough(t *testing.T) {
	table, err := read("file,target,throw,hand,released at\na,near,overarm,dominant,1")
	if err != nil || fmt.Sprint(table.Columns) != "[target throw hand released at]" || len(table.Warnings) != 2 {
		t.Errorf("%+v, %v", table, err)
	}
}

func TestFaultsHaveTheirLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "t.csv: no header",
		"PK\x03\x04":                       "t.csv: this is a workbook",
		"file,x\n":                         "t.csv:1: the table has no rows",
		"file,file\na,b":                   `t.csv:1: the header has the column "file" twice`,
		"file,target_z\na,1":               `t.csv:1: "target_z" alone is no target`,
		"title\nfile,release\n\na,soon":    `t.csv:4: column "release": "soon" is not a number`,
		"file,release\na,Inf":              `t.csv:2: column "release": "Inf" is not a number`,
		"file,release\na,1,5":              "t.csv:2: the row has 3 cells, but the header 2",
		"file;release\na;1,5\nb;1.234":     `t.csv:3: column "release": "1.234" is unclear`,
		"file,target_x,target_z\na,1,":     `t.csv:2: column "target_z": the cell has no number, but`,
		"file,target_x,target_z\na,1,1e99": "beyond the limit",
		"file,upright\na,maybe":            `t.csv:2: column "upright": "maybe" must be yes or no`,
		"file,x\n,1":                       `t.csv:2: column "file": the cell is empty`,
		"file,x\na,\"open\nb,2\n":          "t.csv:2: a quote is not closed",
		"file,x\n" + strings.Repeat("a,", 2000) + "a": "more than the limit",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestNamesFindTheirLogs(t *testing.T) {
	logs := []string{"data/p1/t1.csv", "data/p2/t1.csv", "data/p2/T2.jsonl.gz", "data/007.csv", "data/p9_*.csv", "data/cafe\u0301"}
	for _, c := range []struct{ names, want, warning string }{
		{"data/p1/t1.csv", "0", "no row names: data/p2/t1.csv"},
		{`.\p2\t1.csv`, "1", ""},
		{"t2", "2", ""},
		{"t2.csv", "2", ""},
		{"7", "3", ""},
		{"p9", "4", ""},
		{"café/", "5", ""},
		{"t1.csv", "01", "a name fits several logs"},
		{`C:\study\p2\t1.csv`, "1", "only the end of a path was matched"},
		{"p3/t1.csv", "", "no log was given for: p3/t1.csv (line 2)"},
		{"p2/t2 p3/t2", "2", "no log was given for: p3/t2 (line 3)"},
		{"1.csv", "", "no log was given"},
	} {
		table, err := read("file,x\n" + strings.ReplaceAll(c.names, " ", ",1\n") + ",1")
		if err != nil {
			t.Fatal(err)
		}
		rows, warnings := table.Match(logs)
		got := ""
		for i := range rows {
			got += strings.Repeat(fmt.Sprint(i), len(rows[i]))
		}
		if got != c.want || !strings.Contains(strings.Join(warnings, "\n"), c.warning) {
			t.Errorf("%s: matches %q with %q, want %q with %q", c.names, got, warnings, c.want, c.warning)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("file,target,release,upright,x\na,\"(1, 2, 3)\",1,yes,\"1,5\"\n")
	f.Add("trial\ttarget_x\ttarget_z\n1\t2\t3\t4\n")
	f.Fuzz(func(t *testing.T, text string) {
		table, err := read(text)
		if err != nil {
			return
		}
		table.Match([]string{"a", "b/a"})
		for _, row := range table.Rows {
			if len(row.Cells) != len(table.Columns) || row.Target != nil && !row.Target.IsFinite() {
				t.Errorf("the row %+v is under %q", row, table.Columns)
			}
		}
	})
}
