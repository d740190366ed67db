// Package corpus runs willrun on other projects' manifests, from the folder that WILLRUN_CORPUS names.
// Its file apiserver.tsv says what a real API server answered for each object of a built-in kind.
package corpus

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"testing"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/engine"
	"github.com/willrun/willrun/internal/manifest"
)

type identity struct{ file, kind, name string }

type answer struct {
	identity
	engine.Result
}

func corpusFolder(t *testing.T) string {
	folder := os.Getenv("WILLRUN_CORPUS")
	if folder == "" {
		t.Skip("WILLRUN_CORPUS is not set")
	}
	return folder
}

func checkAll(t *testing.T, folder string) (answers []answer) {
	set, err := manifest.Open([]string{folder}, nil, manifest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	err = manifest.Each(set, func(object *manifest.Object) answer {
		return answer{identity{object.File, object.Kind, object.Name}, engine.Engine{}.CheckSource(object, engine.Request{})}
	}, func(a answer) { answers = append(answers, a) })
	if err != nil || len(answers) == 0 {
		t.Fatalf("read %d objects: %v", len(answers), err)
	}
	return answers
}

// The engine survives a panic in a rule, and says so in a finding.
func TestNoRuleFails(t *testing.T) {
	failure := engine.Rule("internal-error")
	if failure == nil {
		t.Fatal("the rule for willrun's own failures has another name")
	}
	for _, answer := range checkAll(t, corpusFolder(t)) {
		for _, finding := range answer.Findings {
			if finding.Rule == failure.Name {
				t.Errorf("%v: %s", answer.identity, finding.Message)
			} else if finding.Severity == diag.Error {
				t.Logf("%v: %s: %s [%s]", answer.identity, finding.Path, finding.Message, finding.Rule)
			}
		}
	}
}

func TestAgreesWithAPIServer(t *testing.T) {
	folder := corpusFolder(t)
	results := map[identity][]engine.Result{}
	for _, answer := range checkAll(t, folder) {
		results[answer.identity] = append(results[answer.identity], answer.Result)
	}
	for _, row := range readTable(t, filepath.Join(folder, "apiserver.tsv")) {
		id := identity{filepath.Join(folder, row[0]), row[1], row[2]}
		want := diag.Valid
		if row[3] == "refused" {
			want = diag.Invalid
		}
		if len(results[id]) == 0 {
			t.Errorf("%v was not read", id)
			continue
		}
		// A file may hold two objects of one name, and its rows are in order.
		if got := results[id][0]; got.Verdict != want {
			t.Errorf("%v is %s, and the API server %s it: %v", id, got.Verdict, row[3], got.Findings)
		}
		results[id] = results[id][1:]
	}
}

// readTable returns the rows after the header: file, kind, name, result and reason.
func readTable(t *testing.T, path string) [][]string {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma, reader.LazyQuotes, reader.FieldsPerRecord = '\t', true, 5
	rows, err := reader.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatalf("read %d rows: %v", len(rows), err)
	}
	return rows[1:]
}
