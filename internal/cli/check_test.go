package cli_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"
)

const (
	train     = "../../examples/train.yaml"
	tooLarge  = "../../examples/too-large.yaml"
	smallSite = "../../examples/cluster.yaml"
	namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: ml}\n"
	widget    = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n"
)

func TestAWorkloadOfVeryManyPartsIsValidatedAndNotPlaced(t *testing.T) {
	pod := func(terms int, policy string) string {
		text := "apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  restartPolicy: " + policy +
			"\n  containers: [{name: c, image: i}]\n" +
			"  affinity:\n   podAntiAffinity:\n    requiredDuringSchedulingIgnoredDuringExecution:\n"
		return text + strings.Repeat("    - {topologyKey: k, labelSelector: {matchLabels: {app: a}}}\n", terms)
	}
	for input, want := range map[string][]string{
		pod(200, "Never"):     {"p: runs"},
		pod(201, "Never"):     {"p: unknown", "201 pod affinity terms"},
		pod(201, "Sometimes"): {"p: invalid"},
	} {
		_, out, _ := run(input, "check", "-", "--cluster", smallSite)
		if slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(out, text) }) {
			t.Errorf("want %q:\n%s", want, out)
		}
	}
}

func TestCommandLine(t *testing.T) {
	twoNames := namespace + "metadata: {name: ml}\n"
	for _, c := range []struct {
		args, stdin string
		status      int
		// says is part of standard output, or of standard error when the status is 2.
		says string
	}{
		{args: "check " + train + " --cluster " + smallSite, says: "Job ml/train: runs"},
		{args: "check -f " + tooLarge + " --cluster " + smallSite, status: 1, says: "too-large.yaml:18:29: error"},
		{args: "check " + tooLarge, says: "Job ml/too-large: valid"},
		{args: "check " + tooLarge + " --cluster " + smallSite + " --ignore no-node-large-enough",
			says: "too-large: unknown"},
		{args: "check " + tooLarge + " " + train + " --cluster " + smallSite + " --exclude too-*.yaml", says: "train: runs"},
		{args: "check " + tooLarge + " - --cluster " + smallSite + " --skip job", stdin: namespace,
			says: "1 object left out"},
		{args: "check - -n team", stdin: "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: c}\n",
			says: "ConfigMap team/c: valid"},
		{args: "check -", stdin: twoNames, says: "warning"},
		{args: "check - --fail-on warning", stdin: twoNames, status: 1, says: "warning"},
		{args: "check -", stdin: "a: [\n---\n" + namespace, status: 1, says: "Namespace ml: valid"},
		{args: "check - -q", stdin: namespace, says: "1 valid; 0 errors"},
		{args: "check --manifests-only ../../.golangci.yml", says: "1 other file skipped"},
		{args: "check -", stdin: "# nothing\n", status: 2, says: "no object"},
		{args: "check nowhere.yaml", status: 2, says: "nowhere.yaml"},
		{args: "check " + train + " --cluster nowhere.yaml", status: 2, says: "nowhere.yaml"},
		{args: "check " + train + " --policy nowhere.yaml", status: 2, says: "nowhere.yaml"},
		{args: "check " + train + " -o xml", status: 2, says: "choose from"},
		{args: "check " + train + " --fail-on note", status: 2, says: "error, warning or unknown"},
		{args: "check " + train + " --fail-on=", status: 2, says: "error, warning or unknown"},
		{args: "check - --fail-on warning", stdin: widget, says: "Widget w: unknown"},
		{args: "check - --fail-on unknown", stdin: twoNames, says: "warning"},
		{args: "check - --fail-on unknown -q", stdin: widget, status: 1, says: "Widget w: unknown"},
		{args: "check - --fail-on unknown -q -o github", stdin: widget, status: 1, says: "unknown-kind"},
		{args: "check - --fail-on unknown -o junit", stdin: widget, status: 1, says: `<failure message="unknown: `},
		{args: "check - --fail-on unknown", stdin: "a: [", status: 1, says: "invalid"},
		{args: "check - --fail-on warning,unknown", stdin: twoNames, status: 1, says: "warning"},
		{args: "check - --fail-on unknown --fail-on warning", stdin: widget, status: 1, says: "unknown"},
		{args: "__complete check --fail-on u", says: "unknown"},
		{args: "check " + train + " --ignore no-node-match", status: 2, says: `did you mean "no-node-matches"`},
		{args: "check --clutser x", status: 2, says: "check --help"},
		{args: "chek", status: 2, says: "check"},
		{args: "rules", says: "no-node-large-enough"},
		{args: "rules untolerated-taint", says: "Example:"},
		{args: "rules taint", status: 2, says: "no rule"},
		{args: "version", says: "willrun "},
		{args: "completion bash", says: "bash completion"},
	} {
		status, stdout, stderr := run(c.stdin, strings.Fields(c.args)...)
		said := stdout
		if c.status == 2 {
			said = stderr
		}
		if status != c.status || !strings.Contains(said, c.says) || c.status == 2 && stdout != "" ||
			strings.Contains(stdout, "\x1b") {
			t.Errorf("%s: exit status %d, want %d and %q\n%s%s", c.args, status, c.status, c.says, stdout, stderr)
		}
	}
}

// withoutLines drops what may differ between two encodings of one input.
func withoutLines(objects []reportedObject) []reportedObject {
	for _, object := range objects {
		for i := range object.Findings {
			object.Findings[i].Line = 0
		}
		slices.SortFunc(object.Findings, func(a, b reportedFinding) int {
			return strings.Compare(a.Path+a.Message, b.Path+b.Message)
		})
	}
	return objects
}

// withFilesEdited returns a command line that names edited copies of its files.
func withFilesEdited(t *testing.T, args []string, edit func(string) string) []string {
	changed := slices.Clone(args)
	for i, arg := range args {
		if strings.HasSuffix(arg, ".yaml") {
			text, err := os.ReadFile(arg)
			changed[i] = filepath.Join(t.TempDir(), "café ☕.yaml")
			if err != nil || os.WriteFile(changed[i], []byte(edit(string(text))), 0o600) != nil {
				t.Fatal(arg, err)
			}
		}
	}
	return changed
}

func TestEncodingOrderAndThreadsChangeNothing(t *testing.T) {
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, name := range caseDirs(t) {
		if !strings.HasPrefix(name, "observed/") && !strings.HasPrefix(name, "reports/") {
			continue
		}
		args := caseArgs(name)
		want := withoutLines(checkJSON(t, "", args...))
		same := func(how string, edit func(string) string) {
			changed := withFilesEdited(t, args, edit)
			if diff := cmp.Diff(want, withoutLines(checkJSON(t, "", changed...))); diff != "" {
				t.Errorf("%s %s:\n%s", name, how, diff)
			}
		}
		same("as Windows saves it", func(text string) string {
			encoded, _ := utf16.String("# naïve\r\n" + strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		})
		same("as JSON", func(text string) (objects string) {
			for document := range strings.SplitSeq(text, "\n---\n") {
				object, _ := yaml.YAMLToJSON([]byte(document))
				objects += string(object) + "\n"
			}
			return objects
		})
		threads := runtime.GOMAXPROCS(1)
		same("with its objects reversed, on one thread", func(text string) string {
			documents := strings.Split(text, "\n---\n")
			if len(want) == 1 {
				slices.Reverse(documents)
			}
			return "\ufeff" + strings.Join(documents, "\n---\n")
		})
		runtime.GOMAXPROCS(threads)
	}
}
