package cli_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/willrun/willrun/internal/cli"
	"github.com/willrun/willrun/internal/engine"
)

const casesDir = "../../testdata/cases"

// run runs the command as a user types it.
func run(stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = cli.Run(append([]string{"willrun"}, args...), cli.Streams{In: strings.NewReader(stdin), Out: &out, Err: &errs})
	return status, out.String(), errs.String()
}

type reportedFinding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity"`
	Path     string   `json:"path"`
	Line     int      `json:"line"`
	Message  string   `json:"message"`
	Notes    []string `json:"notes"`
	Help     string   `json:"help"`
}

type reportedObject struct {
	Kind     string            `json:"kind"`
	Name     string            `json:"name"`
	Verdict  string            `json:"verdict"`
	Findings []reportedFinding `json:"findings"`
}

func (o reportedObject) blocked() bool { return o.Verdict == "invalid" || o.Verdict == "never" }

type expectedFinding struct {
	Rule     string   `json:"rule"`
	Severity string   `json:"severity"`
	Path     string   `json:"path"`
	Mentions []string `json:"mentions"`
}

func (want expectedFinding) matches(got reportedFinding) bool {
	unmentioned := func(pattern string) bool {
		return !regexp.MustCompile("(?i)" + pattern).MatchString(got.Message + " " + got.Help)
	}
	return (want.Rule == "" || want.Rule == got.Rule) && (want.Severity == "" || want.Severity == got.Severity) &&
		regexp.MustCompile(want.Path).MatchString(got.Path) && !slices.ContainsFunc(want.Mentions, unmentioned)
}

type expectation struct {
	Objects []struct {
		Object   string            `json:"object"`
		Verdict  string            `json:"verdict"`
		Findings []expectedFinding `json:"findings"`
		Quiet    bool              `json:"quiet"`
	} `json:"objects"`
}

// caseDirs returns the case folders, relative to casesDir.
func caseDirs(t *testing.T) []string {
	files, err := fs.Glob(os.DirFS(casesDir), "*/*/expect.json")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases in %s: %v", casesDir, err)
	}
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, "/expect.json")
	}
	return files
}

func caseArgs(name string) []string {
	dir := filepath.Join(casesDir, name)
	args := []string{"check", filepath.Join(dir, "input.yaml")}
	for _, flag := range []string{"cluster", "policy"} {
		file := filepath.Join(dir, flag+".yaml")
		if _, err := os.Stat(file); err == nil {
			args = append(args, "--"+flag, file)
		}
	}
	return args
}

// checkJSON runs a check, and holds its report to what every report promises.
func checkJSON(t *testing.T, stdin string, args ...string) []reportedObject {
	t.Helper()
	status, stdout, stderr := run(stdin, append(args, "-o", "json")...)
	var report struct {
		Objects []reportedObject `json:"objects"`
	}
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("exit status %d and no report: %v\n%s", status, err, stderr)
	}
	if blocked := slices.ContainsFunc(report.Objects, reportedObject.blocked); blocked != (status == 1) {
		t.Errorf("exit status %d does not fit the verdicts", status)
	}
	for _, object := range report.Objects {
		if hasError := slices.ContainsFunc(object.Findings, func(f reportedFinding) bool { return f.Severity == "error" }); hasError != object.blocked() {
			t.Errorf("%s/%s is %s: invalid and never, and only they, have errors", object.Kind, object.Name, object.Verdict)
		}
		for _, finding := range object.Findings {
			if finding.Line == 0 || finding.Rule == "internal-error" || strings.Contains(finding.Message+finding.Help, "%!") {
				t.Errorf("%s/%s has a broken finding: %+v", object.Kind, object.Name, finding)
			}
		}
	}
	return report.Objects
}

func TestCases(t *testing.T) {
	for _, name := range caseDirs(t) {
		t.Run(name, func(t *testing.T) {
			var expected expectation
			data, err := os.ReadFile(filepath.Join(casesDir, name, "expect.json"))
			if err == nil {
				err = json.Unmarshal(data, &expected)
			}
			if err != nil || len(expected.Objects) == 0 {
				t.Fatalf("no expectation: %v", err)
			}
			objects := checkJSON(t, "", caseArgs(name)...)
			for _, want := range expected.Objects {
				found := slices.DeleteFunc(slices.Clone(objects), func(o reportedObject) bool { return want.Object != "" && want.Object != o.Kind+"/"+o.Name })
				if len(found) != 1 {
					t.Errorf("%d objects reported for %q", len(found), want.Object)
					continue
				}
				got := found[0]
				if got.Verdict != want.Verdict {
					t.Errorf("%s is %s, want %s: %+v", want.Object, got.Verdict, want.Verdict, got.Findings)
					continue
				}
				for _, finding := range want.Findings {
					if !slices.ContainsFunc(got.Findings, finding.matches) {
						t.Errorf("%s has no finding like %+v: %+v", want.Object, finding, got.Findings)
					}
				}
				if want.Quiet && slices.ContainsFunc(got.Findings, func(f reportedFinding) bool { return f.Severity != "note" }) {
					t.Errorf("%s is not quiet: %+v", want.Object, got.Findings)
				}
			}
		})
	}
}

func TestEveryRuleHasACase(t *testing.T) {
	// No input can cause this one. The engine's own test does.
	fired := map[string]bool{"internal-error": true}
	for _, name := range caseDirs(t) {
		for _, object := range checkJSON(t, "", caseArgs(name)...) {
			for _, finding := range object.Findings {
				fired[finding.Rule] = true
			}
		}
	}
	listed := map[string]bool{}
	for _, name := range engine.RuleNames() {
		if rule := engine.Rule(name); listed[name] || rule.Doc == "" || rule.Example == "" {
			t.Errorf("rule %s is listed twice, or lacks its description or example", name)
		}
		if listed[name] = true; !fired[name] {
			t.Errorf("no case makes rule %s fire", name)
		}
	}
	for name := range fired {
		if !listed[name] {
			t.Errorf("rule %s fires, and is in no list", name)
		}
	}
}
