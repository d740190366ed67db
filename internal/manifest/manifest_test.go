package manifest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/willrun/willrun/internal/apis/armada"
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/kinds"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

const job = `apiVersion: batch/v1
kind: Job
metadata:
  name: train
spec:
  parallelism: 2
  template:
    spec:
      restartPolicy: Never
      containers:
      - name: main
        image: trainer:1
        resources:
          limits:
            nvidia.com/gpu: 1
            memory: 16Gi
`

const jobJSON = `{"apiVersion":"batch/v1","kind":"Job","metadata":{"name":"train"},` +
	`"spec":{"parallelism":2,"template":{"spec":{"restartPolicy":"Never",` +
	`"containers":[{"name":"main","image":"trainer:1",` +
	`"resources":{"limits":{"nvidia.com/gpu":1,"memory":"16Gi"}}}]}}}}`

const container = "spec.template.spec.containers[0]"

// jobWith returns the job with pairs of old and new text replaced.
func jobWith(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(job) }

func asItem(text string) string {
	return "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  ") + "\n"
}

func all(t testing.TB, set *Set) (objects []*Object) {
	t.Helper()
	if err := EachInOrder(set, func(o *Object) { objects = append(objects, o) }); err != nil {
		t.Fatal(err)
	}
	return objects
}

func read(t testing.TB, text string) []*Object {
	t.Helper()
	return all(t, FromBytes("input.yaml", []byte(text)))
}

// outline formats each object as its kind and its findings: "Job wrong-type@6".
func outline(objects []*Object) string {
	var parts []string
	for _, o := range objects {
		part := o.Kind
		for _, finding := range o.Findings {
			part += fmt.Sprintf(" %s@%d", finding.Rule, finding.Span.Line)
		}
		parts = append(parts, strings.TrimSpace(part))
	}
	return strings.Join(parts, "; ")
}

func wide(order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, mark).NewEncoder().String(text)
	return encoded
}

func TestFormsOfOneJob(t *testing.T) {
	forms := map[string]string{
		"plain":              job,
		"BOM":                yamldoc.BOM + job,
		"BOM before ---":     yamldoc.BOM + "---\n" + job,
		"BOM after ---":      "---\n" + yamldoc.BOM + job,
		"CRLF":               strings.ReplaceAll("---\n"+job, "\n", "\r\n"),
		"UTF-16 LE":          wide(unicode.LittleEndian, unicode.UseBOM, job),
		"UTF-16 BE":          wide(unicode.BigEndian, unicode.UseBOM, job),
		"Latin-1 in comment": "# caf\xe9\n" + job,
		"tab after key":      jobWith("name: train", "name:\ttrain\t"),
		"no last line end":   strings.TrimSpace(job),
		"empty documents":    "---\n# nothing\n--- # comment\nnull\n---\n" + job + "...\n---\n",
		"YAML 1.1 integers":  jobWith("parallelism: 2", "parallelism: 0x2", "gpu: 1", "gpu: 1.0"),
		"merge":              jobWith("nvidia.com/gpu: 1", "<<: {nvidia.com/gpu: 1, memory: 1Gi}"),
		"merge after its key": jobWith("nvidia.com/gpu: 1",
			"nvidia.com/gpu: 8\n            <<: [{nvidia.com/gpu: 1}, {nvidia.com/gpu: 4}]"),
		"List":              "apiVersion: v1\nitems:\n" + asItem(job) + "kind: List\n",
		"JSON":              jobJSON,
		"JSON with BOM":     yamldoc.BOM + jobJSON,
		"JSON with tabs":    strings.ReplaceAll(jobJSON, "{", "{\n\t"),
		"JSON, last comma":  strings.TrimSuffix(jobJSON, "}") + ",}",
		"JSON, whole float": strings.Replace(jobJSON, ":2,", ":2.0,", 1),
		"JSON List":         `{"apiVersion":"v1","items":[` + jobJSON + `],"kind":"List"}`,
		"flow YAML":         strings.ReplaceAll(strings.ReplaceAll(jobJSON, `":`, `: `), `"`, ""),
	}
	for name, text := range forms {
		objects := read(t, text)
		if got := outline(objects); got != "Job" {
			t.Errorf("%s: got %q", name, got)
		} else if string(objects[0].JSON) != jobJSON || *objects[0].Value.(*batchv1.Job).Spec.Parallelism != 2 {
			t.Errorf("%s: got %s", name, objects[0].JSON)
		}
	}
}

func TestProblems(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := range 10 {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i+1, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	header := func(apiVersion, kind string) string { return "apiVersion: " + apiVersion + "\nkind: " + kind + "\n" }
	tests := []struct{ name, text, want, mention string }{
		{"UTF-16 without mark", wide(unicode.LittleEndian, unicode.IgnoreBOM, job), "syntax-error@1", "UTF-16"},
		{"control character", jobWith("train\n", "tr\x01ain\n"), "syntax-error@4", "control"},
		{"tab", jobWith("  name: train", "\tname: train"), "syntax-error@4", "tab"},
		{"no-break spaces", jobWith("        image", strings.Repeat("\u00a0", 8)+"image"), "syntax-error@12", "no-break"},
		{"open quote", jobWith("trainer:1", `"trainer:1`), "syntax-error@12", ""},
		{"bad middle document", job + "---\na: [\n---\n" + job, "Job; syntax-error@18; Job", ""},
		{"duplicate", jobWith("  parallelism: 2", "  parallelism: 1\n  parallelism: 2"), "Job duplicate-key@7", "line 6"},
		{"duplicate in JSON", strings.Replace(jobJSON, `"spec":{`, `"spec":{"parallelism":1,`, 1), "Job duplicate-key@1",
			"parallelism"},
		{"no separator", job + job, "Job duplicate-key@17", `"---"`},
		{"object after dots", job + "...\n" + job, "Job ignored-text@18", `"---"`},
		{"anchor of another document", jobWith("train\n", "&n train\n") + "---\n" + jobWith("train\n", "*n\n"),
			"Job; syntax-error@21", "anchor"},
		{"alias in its anchor", jobWith("metadata:", "metadata: &m", "train\n", "*m\n"), "syntax-error@4", "inside"},
		{"extension field", "x-common: &c {a: b}\n" + job, "Job unknown-field@1", "anchor"},
		{"text after separator", "--- " + jobJSON + "\n", "syntax-error@1", "only a comment"},
		{"directive", "%YAML 1.1\n---\n" + job, "syntax-error@1; Job", "directive"},
		{"empty map", "{}", "not-an-object@1", "no apiVersion and no kind"},
		{"no apiVersion", jobWith("apiVersion: batch/v1\n", ""), "Job not-an-object@1", "batch/v1"},
		{"array", "[" + jobJSON + "]", "not-an-object@1", "List"},
		{"List in List", header("v1", "List") + "items:\n" + asItem(header("v1", "List")), "List not-an-object@5", "inside"},
		{"empty List", header("v1", "List") + "items: []\n", "", ""},
		{"JobList", header("batch/v1", "JobList") + "items:\n" + asItem(jobWith(header("batch/v1", "Job"), "")), "Job", ""},
		{"JSON stream", jobJSON + jobJSON + "\n---\n" + job, "Job; Job; Job", ""},
		{"bare template", jobWith("trainer:1", "{{ .Values.image }}"), "syntax-error@12", "helm template"},
		{"template action", jobWith("  parallelism", "  {{- if .Values.a }}\n  parallelism"), "syntax-error@6",
			"helm template"},
		{"quoted template", jobWith("trainer:1", `"{{ .Values.image }}"`), "Job template-leftover@12", "helm template"},
		{"no value", jobWith("trainer:1", "x:<no value>"), "Job template-leftover@12", "no value"},
		{"another tool's template", jobWith("name: train", "name: train\n  annotations: {a: '{{ $labels.pod }}'}"), "Job",
			""},
		{"variable", jobWith("parallelism: 2", "parallelism: ${N}"), "Job wrong-type@6", "envsubst"},
		{"fraction", jobWith("parallelism: 2", "parallelism: 2.5"), "Job wrong-type@6", "whole number"},
		{"overflow", jobWith("parallelism: 2", "parallelism: 3000000000"), "Job wrong-type@6", "2147483647"},
		{"infinity", jobWith("parallelism: 2", "parallelism: .inf"), "syntax-error@6", "infinity"},
		{"null", jobWith("parallelism: 2", "parallelism: ~", "name: train", "name: train\n  labels: {a: }"), "Job", ""},
		{"wrong case", jobWith("parallelism", "Parallelism"), "Job unknown-field@6", `did you mean "parallelism"`},
		{"typo", jobWith("resources", "resorces"), "Job unknown-field@13", `did you mean "resources"`},
		{"too deep in", jobWith("image: trainer:1", "nodeSelector: {}"), "Job unknown-field@12",
			"belongs in spec.template.spec"},
		{"too far out", jobWith("image: trainer:1", "limits: {}"), "Job unknown-field@12",
			"belongs in " + container + ".resources"},
		{"all at once", jobWith("parallelism: 2", `suspend: "true"`, "16Gi", "16GB", "image", "imag"),
			"Job wrong-type@6 unknown-field@12 bad-quantity@16", "16G"},
		{"huge exponent", jobWith("16Gi", `"1e-999999999"`), "Job over-limit@16", "digits"},
		{"huge exponent after a space", jobWith("16Gi", `" 1e-999999999"`), "Job over-limit@16", "digits"},
		{"deep", strings.Repeat("[", 100_000), "over-limit@1", "nested"},
		{"deep JSON", `{"a":` + strings.Repeat("[", 2000) + strings.Repeat("]", 2000) + "}", "over-limit@1", "nested"},
		{"alias bomb", bomb, "over-limit@7", "aliases"},
		{"too large", job + "#" + strings.Repeat("x", yamldoc.MaxSize) + "\n---\n" + job, "over-limit@1; Job", "16 MiB"},
		{"too large in JSON", `{"a":"` + strings.Repeat("x", 2*yamldoc.MaxSize), "over-limit@1", "16 MiB"},
		{"too many values", "a: [" + strings.Repeat("b,", yamldoc.MaxValues) + "]", "over-limit@1", "items"},
		{"long JSON cut short", `{"items":[` + strings.Repeat(jobJSON+",\n", 2000), "syntax-error@2001", "EOF"},
		{"CR alone", strings.ReplaceAll("# two\n"+job+"---\n"+job, "\n", "\r"), "Job ignored-text@18", ""},
		{"Markdown", "```yaml\n" + job + "```\n", "syntax-error@1", "Markdown"},
		{"no-break space after a colon", jobWith("kind: ", "kind:\u00a0"), "syntax-error@2", "no-break"},
		{"comment in JSON", "{\n// a note\n" + jobJSON[1:], "Job not-an-object@1", "comment"},
		{"not a name", header("example.com/v1", "'A Widget'"), "A Widget wrong-kind@2", "letters"},
		{"removed", header("batch/v1beta1", "CronJob"), "CronJob removed-api-version@1", "use batch/v1"},
		{"wrong version", header("v1", "Job"), "Job wrong-kind@1", "use batch/v1"},
		{"wrong group", header("app/v1", "Deployment"), "Deployment wrong-kind@1", "use apps/v1"},
		{"misspelt kind", header("apps/v1", "deploymnet"), "deploymnet wrong-kind@2", `"Deployment"`},
		{"beta that may be on", header("resource.k8s.io/v1beta2", "ResourceClaim"), "ResourceClaim", ""},
		{"newer kind", header("batch/v1", "Pipeline"), "Pipeline", ""},
		{"custom kind of a built-in name", header("serving.knative.dev/v1", "Service"), "Service", ""},
		{"operator may be newer",
			header("jobset.x-k8s.io/v1alpha2", "JobSet") +
				"spec:\n  fresh: 1\n  replicatedJobs:\n  - template: {spec: {fresh: 1}}\n",
			"JobSet unrecognized-field@4 unknown-field@6", "newer"},
		{"partial type", header("apiregistration.k8s.io/v1", "APIService") + "metadata: {nam: a}\nspec: {group: a}\n",
			"APIService unknown-field@3", ""},
	}
	for _, test := range tests {
		objects := read(t, test.text)
		var said string
		for _, o := range objects {
			for _, finding := range o.Findings {
				said += finding.Message + "; " + finding.Help + "\n"
			}
		}
		if got := outline(objects); got != test.want || !strings.Contains(said, test.mention) {
			t.Errorf("%s: got %q, want %q with %q in:\n%s", test.name, got, test.want, test.mention, said)
		}
	}
}

func TestRepairsAreDecodedToo(t *testing.T) {
	o := read(t, jobWith("parallelism: 2", `parallelism: "2"`, "16Gi", "16 GiB", "image: trainer:1",
		"args: [1.10, {}, yes]"))[0]
	var edits []diag.Edit
	for _, finding := range o.Findings {
		edits = append(edits, finding.Fix...)
	}
	want := []diag.Edit{
		{Path: "spec.parallelism", JSON: "2"},
		{Path: container + ".args[0]", JSON: `"1.10"`},
		{Path: container + ".args[2]", JSON: `"yes"`},
		{Path: container + ".resources.limits[memory]", JSON: `"16Gi"`},
	}
	if diff := cmp.Diff(want, edits); diff != "" {
		t.Error(diff)
	}
	main := o.Value.(*batchv1.Job).Spec.Template.Spec.Containers[0]
	if !cmp.Equal(main.Args, []string{"1.10", "", "yes"}) || main.Resources.Limits.Memory().String() != "16Gi" {
		t.Errorf("decoded %+v", main)
	}
}

func TestLocate(t *testing.T) {
	inYAML := read(t, "# first\n---\n"+jobWith("name: train",
		"name: train\n  labels: &l {é: b, a.b: c}\n  annotations: {<<: *l}"))[0]
	inJSON := read(t, jobJSON+"\n  "+strings.Replace(jobJSON, `"memory"`, "\n \"\\ud83d\\ude00\":1, \"memory\"", 1))[1]
	tests := []struct {
		object *Object
		path   string
		want   diag.Span
	}{
		{inYAML, "", diag.Span{Line: 3, Column: 1, Length: 10}},
		{inYAML, container + ".resources.limits[nvidia.com/gpu]", diag.Span{Line: 19, Column: 29, Length: 1}},
		{inYAML, container + ".resources.limits.nvidia.com/gpu", diag.Span{Line: 19, Column: 29, Length: 1}},
		{inYAML, container + ".resources.requests[cpu]", diag.Span{Line: 17, Column: 9, Length: 9}},
		{inYAML, container + ".env", diag.Span{Line: 15, Column: 9, Length: 4}},
		{inYAML, "spec.template.spec.containers[3].name", diag.Span{Line: 14, Column: 7, Length: 10}},
		{inYAML, "metadata.annotations[a.b]", diag.Span{Line: 7, Column: 26, Length: 1}},
		{inJSON, "kind", diag.Span{Line: 2, Column: 35, Length: 5}},
		{inJSON, container + ".resources.limits[memory]", diag.Span{Line: 3, Column: 29, Length: 6}},
		{DecodeJSON([]byte(jobJSON)), "kind", diag.Span{}},
	}
	for _, test := range tests {
		if got := test.object.Locate(test.path); got != test.want {
			t.Errorf("%q: got %+v, want %+v", test.path, got, test.want)
		}
	}
}

func TestSecretsStayHidden(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: token\n"
	for _, text := range []string{
		secret + "data:\n  a: hunter2!\n",
		secret + "stringData:\n  a: |\n    hunter2\n  b: *hunter2\n",
		secret + "stringData:\n  a: !!int hunter2\n  b: [hunter2]\n  # c: hunter2\n",
		secret + "stringdata: {a: hunter2}\n",
		secret + "  annotations:\n    copy: hunter2\n",
		secret + "  labels: {a: &p hunter2}\nstringData: {a: *p}\n",
		secret + "data: {a: hunter2}\n" + job,
		"apiVersion: v1\nkind: List\nitems:\n" + asItem(secret+"data: {a: hunter2}\n") + asItem(job),
		"apiVersion: v1\nkind: SecretList\nitems:\n- data: {a: hunter2}\n",
		"apiVersion: v1\ndata: {a: hunter2}\n",
		strings.ReplaceAll(secret+"data: {a: hunter2}\n", "\n", "\r"),
		"data: {a: \"\u2028\"}\ntype: a\nstringData: {a: hunter2}\n" + secret,
		"type: \"\u2028\"\nimmutable: true\nstringData: {a: hunter2}\n" + secret,
		`{"apiVersion":"v1","kind":"Secret","data":{"a":"hunter2"}}`,
	} {
		for _, o := range read(t, text) {
			shown := fmt.Sprint(o.Findings)
			for number := range 30 {
				shown += o.SourceLine(number)
			}
			if strings.Contains(shown, "hunter2") {
				t.Errorf("%s\nshows %s", text, shown)
			}
		}
	}
	if line := read(t, secret+"data: {}\n")[0].SourceLine(4); line != "  name: token" {
		t.Errorf("a Secret's name is shown as %q", line)
	}
}

func TestLongListsAreStreamed(t *testing.T) {
	const count = 2000
	last := jobWith("parallelism", "paralelism")
	tests := map[string]struct {
		text   string
		chunks int
		line   int
	}{
		"YAML": {"apiVersion: v1\nitems:\n" + strings.Repeat(asItem(job), count-1) + asItem(last) + "kind: List\n", count,
			16*count - 8},
		"JSON": {`{"apiVersion":"v1","items":[` + strings.Repeat(jobJSON+",\n", count-1) +
			strings.Replace(jobJSON, "ll", "l", 1) + `],"kind":"List"}`, count, count},
		"with an alias": {"apiVersion: v1\nitems:\n" + asItem(jobWith("train\n", "&name train\n")) +
			strings.Repeat(asItem(jobWith("train\n", "*name\n")), count-2) +
			asItem(last) + "kind: List\n", 1, 16*count - 8},
	}
	for name, test := range tests {
		set := FromBytes("list", []byte(test.text))
		want := strings.Repeat("Job; ", count-1) + fmt.Sprint("Job unknown-field@", test.line)
		if got := outline(all(t, set)); got != want || set.Documents() != test.chunks {
			t.Errorf("%s: %d chunks, ending %q", name, set.Documents(), got[max(0, len(got)-50):])
		}
	}
}

func TestInputs(t *testing.T) {
	set := FromBytes("input", []byte(job+`---
{apiVersion: v1, "kind": "ConfigMap", metadata: {name: flow}}
---
apiVersion: v1
kind: ConfigMapList
items:
- metadata: {name: item, namespace: other}
---
apiVersion: v1
metadata: {name: aliased, labels: {a: &k ConfigMap}}
kind: *k
---
apiVersion: v1
kind: Service
metadata: {name: mention, labels: {kind: ConfigMap}}
`))
	var got []string
	for _, object := range set.Inputs("ml")(kinds.For[corev1.ConfigMap]()) {
		got = append(got, object.GetNamespace()+"/"+object.GetName())
	}
	if diff := cmp.Diff([]string{"ml/flow", "other/item", "ml/aliased"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestArmada(t *testing.T) {
	objects := read(t, `Queue: vision
jobSetID: sweep
jobs:
- namespace: a
  annotations: {size: 4}
  PodSpec: {nodeSelecter: {}, priorityClassName: high}
- services: [{type: LoadBalancer}]
---
jobs: []
`)
	const want = "ArmadaJob armada-dropped-key@6; ArmadaJob wrong-type@7; ArmadaJob ignored-text@9"
	if got := outline(objects); got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	first := objects[0].Value.(*armada.Job)
	if first.Queue != "vision" || first.JobSetID != "sweep" || first.Annotations["size"] != "4" || len(first.All) != 2 {
		t.Errorf("decoded %+v", first)
	}
	if at := objects[0].Locate("jobs[0].podSpec.priorityClassName"); at.Line != 6 || at.Column != 50 {
		t.Errorf("located %+v", at)
	}
}

func TestDecodeJSON(t *testing.T) {
	for text, want := range map[string]string{
		jobJSON: "Job",
		strings.Replace(jobJSON, "16Gi", "16GB", 1):          "Job bad-quantity@0",
		strings.Replace(jobJSON, "16Gi", "1e-9999999999", 1): "Job over-limit@0",
		jobJSON[:50]: "syntax-error@0",
		"":           "syntax-error@0",
		"null":       "not-an-object@0",
	} {
		if got := outline([]*Object{DecodeJSON([]byte(text))}); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// The library decides that an object is fine, and our own walk why it is not: the two must agree on every kind.
func TestEveryKindDecodes(t *testing.T) {
	for _, kind := range kinds.All() {
		if kind.Resource == "" {
			continue
		}
		o := read(t, fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: a, nonsense: b}\n", kind.GroupVersion(),
			kind.Kind))[0]
		if o.Type != kind || o.Value.GetName() != "a" || len(o.Findings) != 1 || o.Findings[0].Path != "metadata.nonsense" {
			t.Errorf("%s: %+v", kind.GroupVersionKind, o.Findings)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{job, jobJSON, job + "---\n" + job, "apiVersion: v1\nkind: List\nitems:\n" + asItem(job),
		"jobs:\n- &a {podSpec: {containers: [{}]}}\n- <<: *a\n", "kind: Secret\napiVersion: v1\ndata: &a {a: b}\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		DecodeJSON(data)
		for _, o := range all(t, FromBytes("input", data)) {
			o.SourceLine(o.Locate(container + ".image").Line)
			if o.Value == nil && o.JSON == nil && !slices.ContainsFunc(o.Findings, saysUnreadable) {
				t.Error("an object has neither content nor a reason")
			}
			for _, finding := range o.Findings {
				if finding.Span.Line < 1 || strings.Contains(finding.Message, "cannot be decoded") {
					t.Errorf("finding %+v", finding)
				}
			}
		}
	})
}

// saysUnreadable reports whether a finding tells why a document is no object at all.
func saysUnreadable(finding diag.Finding) bool {
	return finding.Rule == RuleSyntax || finding.Rule == RuleOverLimit || finding.Rule == RuleNotAnObject
}
