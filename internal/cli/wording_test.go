package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	sourceLine  = regexp.MustCompile(`^ +\d* \|`)
	findingLine = regexp.MustCompile(`^\S+:\d+:\d+: (error|warning|note): (.*) \[[a-z0-9-]+\]$`)
	verdictLine = regexp.MustCompile(`^\S.*: (valid|runs|waits|unknown|never|invalid)( \(it would not .*\))?$`)
	quoted      = regexp.MustCompile(`"(\\.|[^"\\])*"`)
)

// slips are the mistakes that come of putting a sentence together from parts.
var slips = map[string]*regexp.Regexp{
	"a wrong format verb":    regexp.MustCompile(`%!|<nil>`),
	"a plural after 1":       regexp.MustCompile(`(^|[ (])1 (other |more )?(node|pod|GPU|device|workload|object)s\b`),
	"a plural verb after 1":  regexp.MustCompile(`(, |only )1 (of those |of the \d+ [\w ]+ )?(have|are|match|fit)\b`),
	"0 in place of none":     regexp.MustCompile(`, 0 (have|are|match|can)\b|\b0 running workloads`),
	"each after one":         regexp.MustCompile(`(^|: )1 (Q |\w+ )?pod with \S+ \S+ each`),
	"an empty list":          regexp.MustCompile(`(: |\b(has|use|of) )none$`),
	"a size in bytes":        regexp.MustCompile(`\bhas \d{8,}(Ki)?\b`),
	"doubled or lost spaces": regexp.MustCompile(`\S  +\S| [,;:] | $`),
	"doubled punctuation":    regexp.MustCompile(`[,;][,;]|\(\)`),
}

// slipsIn returns what is wrong with one line. What users have written is in quotes, and does not count.
func slipsIn(line string) (found []string) {
	line = quoted.ReplaceAllString(strings.TrimLeft(line, " "), "Q")
	for name, slip := range slips {
		if slip.MatchString(line) {
			found = append(found, name)
		}
	}
	words := strings.Fields(line)
	for i := 1; i < len(words); i++ {
		if words[i] == words[i-1] && slices.Contains([]string{"a", "the", "of", "and", "is", "in", "to", "it"}, words[i]) {
			found = append(found, "a doubled word")
		}
	}
	return found
}

// textObject is the lines of one object in a text report, without its source.
type textObject struct {
	verdict string
	// isGroup is set where several objects share the verdict line.
	isGroup bool
	// above are its findings, and below what follows its verdict.
	above, below []string
}

// splitText returns the objects of a text report, and the lines that end it.
func splitText(report string) (objects []*textObject, end []string) {
	next := &textObject{}
	for line := range strings.Lines(report) {
		switch line = strings.TrimSuffix(line, "\n"); {
		case sourceLine.MatchString(line):
		case findingLine.MatchString(line):
			next.above = append(next.above, line)
		case verdictLine.MatchString(line):
			next.verdict, next.isGroup = verdictLine.FindStringSubmatch(line)[1], strings.Contains(line, " objects): ")
			objects, next = append(objects, next), &textObject{}
		case !strings.HasPrefix(line, "  = ") || len(next.above) > 0:
			next.above = append(next.above, line)
		default:
			last := objects[len(objects)-1]
			last.below = append(last.below, line)
		}
	}
	return objects, next.above
}

// problems returns the ways in which an object's lines fail their reader.
func (o *textObject) problems() (problems []string) {
	lines, seen := slices.Concat(o.above, o.below), map[string]bool{}
	for _, line := range lines {
		words := strings.TrimLeft(line, " =")
		if parts := findingLine.FindStringSubmatch(line); parts != nil {
			if words = parts[2]; o.isGroup {
				clear(seen) // It may be another object's.
			}
		}
		if seen[words] && !strings.HasPrefix(words, "also: ") {
			problems = append(problems, "comes twice: "+line)
		}
		seen[words] = true
		if strings.HasPrefix(words, "not checked, because") {
			problems = append(problems, "belongs at the end: "+line)
		}
	}
	isError := func(line string) bool { return strings.Contains(line, ": error: ") }
	switch {
	case o.verdict != "valid" && len(lines) == 0:
		problems = append(problems, o.verdict+" has no reason")
	case slices.ContainsFunc(o.above, isError) && !isError(o.above[0]):
		problems = append(problems, "comes before the error: "+o.above[0])
	}
	return problems
}

func TestTheTextOfEveryCaseReadsWell(t *testing.T) {
	for _, name := range caseDirs(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, report, _ := run("", caseArgs(name)...)
			objects, end := splitText(report)
			if len(objects) == 0 {
				t.Fatalf("no verdict in:\n%s", report)
			}
			lines := end
			for _, object := range objects {
				lines = slices.Concat(lines, object.above, object.below)
				for _, problem := range object.problems() {
					t.Error(problem)
				}
			}
			for _, line := range lines {
				for _, slip := range slipsIn(line) {
					t.Errorf("%s: %s", slip, line)
				}
			}
			expectHelpForEachUnknown(t, name)
		})
	}
}

func expectHelpForEachUnknown(t *testing.T, name string) {
	t.Helper()
	hasHelp := func(f reportedFinding) bool { return f.Help != "" && f.Rule != "not-checked" }
	for _, object := range checkJSON(t, "", caseArgs(name)...) {
		if object.Verdict == "unknown" && !slices.ContainsFunc(object.Findings, hasHelp) {
			t.Errorf("nothing says what would settle %s/%s", object.Kind, object.Name)
		}
	}
}

func TestAPreemptionIsNotFoldedIntoAlikeObjects(t *testing.T) {
	const cluster = `{apiVersion: v1, kind: Node, metadata: {name: a}, status: {allocatable: {cpu: 5, pods: 9}}}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 9}
---
{apiVersion: v1, kind: Pod, metadata: {name: low},
 spec: {nodeName: a, containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}]}}
`
	path := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(path, []byte(cluster), 0o600); err != nil {
		t.Fatal(err)
	}
	var pods string
	for _, name := range strings.Fields("p1 p2 p3 p4 p5") {
		pods += "---\napiVersion: v1\nkind: Pod\nmetadata: {name: " + name + "}\n" +
			"spec: {priorityClassName: high, containers: [{name: c, image: i, resources: {requests: {cpu: 1}}}]}\n"
	}
	_, report, _ := run(pods, "check", "-", "--cluster", path)
	if !strings.Contains(report, "p1 to p4 (4 objects): runs") || !strings.Contains(report, "by preempting") {
		t.Error(report)
	}
}

func TestSlipsAreNoticed(t *testing.T) {
	for _, line := range []string{
		"it needs 1 pods", "only 1 of the 3 pods fit now", "2 nodes, 0 have 4 cpu", "use %!d(string=a)", "on the the node",
		"1 b pod with 1 gpu each must start", "its LocalQueues: none", "the largest has 389611737266", "a  b", "a,, b",
	} {
		if len(slipsIn(line)) == 0 {
			t.Errorf("%q passes", line)
		}
	}
}

func TestTheReasonLeadsAndWhatWasNotCheckedEnds(t *testing.T) {
	const cluster = `{apiVersion: v1, kind: Node, metadata: {name: a, resourceVersion: "1"},
  status: {allocatable: {cpu: 8, pods: 10, nvidia.com/gpu: 4}}}`
	pod := func(name, more string) string {
		return "---\napiVersion: v1\nkind: Pod\nmetadata: {name: " + name + "}\nspec:\n" +
			"  containers: [{name: a, image: b, resources: {limits: {nvidia.com/gpu: 2}}}]\n  " + more + "\n"
	}
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(file, []byte(cluster), 0o600); err != nil {
		t.Fatal(err)
	}
	input := pod("gated", "schedulingGates: [{name: example.com/a}]") + pod("first", "nodeName: b") +
		pod("second", "nodeName: b")
	_, report, _ := run(input, "check", "-", "--cluster", file)
	objects, end := splitText(report)
	if len(objects) != 3 || !regexp.MustCompile(`(?s)scheduling gate.*shared memory`).MatchString(report) ||
		!strings.Contains(objects[1].above[0], `error: the cluster has no node "b"`) ||
		!slices.Equal(objects[2].below, []string{`  = as above: the cluster has no node "b"`}) {
		t.Errorf("the reasons do not lead:\n%s", report)
	}
	if strings.Count(report, "not checked") != 1 || !strings.HasPrefix(end[0], "note: not checked") {
		t.Errorf("what was not checked does not come once, at the end:\n%s", report)
	}
}

func TestAdviceFitsTheKind(t *testing.T) {
	cluster := filepath.Join(t.TempDir(), "cluster.yaml")
	const node = `{apiVersion: v1, kind: Node, metadata: {name: a, labels: {product: NVIDIA-H100-80GB, pool: cpu}},
  status: {allocatable: {cpu: 8, memory: 254882611Ki, pods: 10, nvidia.com/gpu: 8}}}`
	if err := os.WriteFile(cluster, []byte(node), 0o600); err != nil {
		t.Fatal(err)
	}
	spec := func(limits, more string) string {
		return "{" + more + "containers: [{name: a, image: b, resources: {limits: {" + limits + "}}}]}"
	}
	pod := func(spec string) string {
		return "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: " + spec + "}"
	}
	const tooMany = "nvidia.com/gpu: 16"
	job := "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, spec: {template: {spec: " +
		spec(tooMany, "restartPolicy: Never, ") + "}}}"
	for input, want := range map[string]string{
		job: "use 2 pods of 8 GPUs",
		pod(spec(tooMany, "restartPolicy: Never, ")):     "ask for at most 8 nvidia.com/gpu",
		pod(spec("memory: 256Gi", "")):                   "ask for at most 243Gi memory",
		pod(spec("", "nodeSelector: {product: H100}, ")): `did you mean "NVIDIA-H100-80GB"?`,
		pod(spec("", "nodeSelector: {pool: gpu}, ")):     "use that value",
	} {
		findings := checkJSON(t, input, "check", "-", "--cluster", cluster)[0].Findings
		if at := slices.IndexFunc(findings, reportedFinding.isError); at < 0 || findings[at].Help != want {
			t.Errorf("%s\nhas %+v, want the help %q", input, findings, want)
		}
	}
}
