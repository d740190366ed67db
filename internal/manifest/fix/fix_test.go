package fix

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

func firstChunk(text string) (yamldoc.Chunk, bool) {
	chunks, _ := yamldoc.Split(strings.NewReader(text), int64(len(text)))
	if len(chunks) == 0 {
		return yamldoc.Chunk{}, false
	}
	return chunks[0], true
}

// edited carries out edits written as PATH=JSON, and returns "" if they are refused.
func edited(text string, specs ...string) string {
	at, ok := firstChunk(text)
	if !ok {
		return ""
	}
	var edits []diag.Edit
	for _, spec := range specs {
		path, value, _ := strings.Cut(spec, "=")
		edits = append(edits, diag.Edit{Path: path, JSON: value})
	}
	chunk := []byte(text[at.Start:at.End])
	d := document{text: chunk, at: at}
	d.tree = d.parse(chunk)
	splices, err := d.plan(edits, d.parse)
	if err != nil {
		return ""
	}
	return text[:at.Start] + string(apply(chunk, splices)) + text[at.End:]
}

var editTests = []struct{ name, text, edits, want string }{
	{"quote", "a: 8080 # port\n", `a="8080"`, "a: \"8080\" # port\n"},
	{"keep the quotes", "a: '16GB'\nb: \"1\\\"GB\"\nc: 1GB", `a="16G" b="1G" c="1G"`, "a: '16G'\nb: \"1G\"\nc: 1G"},
	{"after accents", "{é: caf\xe9, a: yes}", `a="yes"`, "{é: caf\xe9, a: \"yes\"}"},
	{"BOM", "---\n" + yamldoc.BOM + "a: 1\n", `a=2`, "---\n" + yamldoc.BOM + "a: 2\n"},
	{"null", "a: # later\nb: ~\n", `a.c=1 b[0]=2`, "a: {c: 1} # later\nb: [2]\n"},
	{"block list", "a:\n- 2\n- 1\nb: c\n", `a=[1,2]`, "a: [1, 2]\nb: c\n"},
	{"block with a comment", "a:\n- 2 # two\n- 1\n", `a=[1,2]`, ""},
	{"new parents", "a:\n    b: 1\n\n# of c\nc: 2\n", `a.d[x.io/y]="1" a.d.e=2`,
		"a:\n    b: 1\n    d:\n        x.io/y: \"1\"\n        e: 2\n\n# of c\nc: 2\n"},
	{"after a script", "a:\n  b: |\n    x\n\n    # y\nc: 1", `a.d=1`, "a:\n  b: |\n    x\n\n    # y\n  d: 1\nc: 1"},
	{"inner before outer", "c:\r\n  - m:\r\n      - a\r\n", `v[0]={"n":"s","e":{}} c[0].m[1]="b"`,
		"c:\r\n  - m:\r\n      - a\r\n      - b\r\nv:\r\n  - \"n\": s\r\n    e: {}\r\n"},
	{"dashes not indented", "a:\n- b: 1\n  c:\n  - 2", `a[0].d=3 a[1]=4`, "a:\n- b: 1\n  c:\n  - 2\n  d: 3\n- 4"},
	{"gap in a list", "a: [1]", `a[2]=3`, ""},
	{"flow", "a: {b: [1, {c: 2} ]}\nd: {}\n", `a.e=3 d.f="g"`, "a: {b: [1, {c: 2} ], e: 3}\nd: {f: g}\n"},
	{"JSON", "  {\"a\": {\n\t\"b\": 1\n}}", `a.c="d" a.b="1"`, "  {\"a\": {\n\t\"b\": \"1\",\n\t\"c\": \"d\"\n}}"},
	{"move", "m:\n  name: a\n  annotations:\n    x.io/q: b\ns: 1\n", `m.annotations[x.io/q]= m.labels[x.io/q]="b"`,
		"m:\n  name: a\n  labels:\n    x.io/q: b\ns: 1\n"},
	{"remove, and keep the comments", "m:\n  labels: # one\n    # two\n    a: 'b # c' # three\n  name: d\n",
		`m.labels.a=`, "m:\n  # one\n  # two\n  # three\n  name: d\n"},
	{"rename the only one", "labels:\n  a: b # why\nc: {d: e}\n", `labels.a= labels.f="b" c.d= c.g="e"`,
		"labels:\n  f: b # why\nc: {g: e}\n"},
	{"rename one of several", "a: {b: 1, c: 2}\nd:\n  e: 1\n  f: 2\n", `a.c= a.g=2 d.f= d.g=2`,
		"a: {b: 1, g: 2}\nd:\n  e: 1\n  g: 2\n"},
	{"remove after a dash", "a:\n- b: 1\n  c: 2\n", `a[0].b=`, "a:\n- c: 2\n"},
	{"remove the only one", "a:\n  b: 1\nc: 2\n", `a.b=`, "a: {}\nc: 2\n"},
	{"remove from flow", "a: {b: 1, c: 2}\nd: [1, 2]", `a.b= d[1]=`, "a: {c: 2}\nd: [1]"},
	{"anchor and all its uses", "a: &r {m: 1GB}\nb: *r\nc: {<<: *r}", `a.m="1G" b.m="1G" c.m="1G"`,
		"a: &r {m: 1G}\nb: *r\nc: {<<: *r}"},
	{"anchor with another use", "a: &l {m: 1}\nb: *l\n", `a.q=2`, ""},
	{"alias alone", "a: &p 80\nb: *p\n", `b="80"`, ""},
	{"anchor and its alias", "a: &p 80\nb: *p\n", `a="80" b="80"`, "a: &p \"80\"\nb: *p\n"},
	{"move an alias", "a: &p x\nb: {c: *p, d: 1}\n", `b.c= e="x"`, ""},
	{"list with an alias", "a: &p 2\nb: [*p, 1]\n", `b=[1,2]`, ""},
	{"CR", "a:\r  b: 1\r  c: 2\rd: 3\r", `a.b="1" a.e=4 a.c=`, "a:\r  b: \"1\"\r  e: 4\rd: 3\r"},
	{"script at the very end", "a:\n- b: |\n    x", `a[0].c=1 d=2`, "d: 2\na:\n- c: 1\n  b: |\n    x"},
	{"beside a merge", "a: &r\n  m: 1\nb:\n  <<: *r\n", `b.q=2`, "a: &r\n  m: 1\nb:\n  <<: *r\n  q: 2\n"},
}

func TestEdits(t *testing.T) {
	for _, test := range editTests {
		if got := edited(test.text, strings.Fields(test.edits)...); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

// readingErrors returns what reading finds, and rejects one image to stand for an error that a repair could add.
func readingErrors(object *manifest.Object) (findings []diag.Finding) {
	findings = object.Findings
	if bytes.Contains(object.JSON, []byte(`"image":"13"`)) {
		findings = append(findings, diag.Finding{Rule: "unlucky"})
	}
	for i := range findings {
		findings[i].Severity, findings[i].Verdict = diag.Error, diag.Invalid
	}
	return findings
}

func repaired(text []byte, at yamldoc.Chunk) Result {
	f := fixer{file: "input", at: at, check: readingErrors}
	return f.repair(f.assess(text))
}

const pod = "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n  - args: [1, on]\n" +
	"    image: 13\n    resources: {limits: {memory: 1GB}}\n"

func TestRepairThatAddsAnErrorIsLeft(t *testing.T) {
	at, _ := firstChunk(pod)
	result := repaired([]byte(pod), at)
	want := strings.NewReplacer("[1, on]", `["1", "on"]`, "1GB", "1G").Replace(pod)
	if string(result.Text) != want || len(result.Fixed) != 3 || len(result.Skipped) != 1 {
		t.Errorf("fixed %d and left %d:\n%s", len(result.Fixed), len(result.Skipped), result.Text)
	}
}

func TestReplacements(t *testing.T) {
	object := manifest.ReadChunk("pod.yaml", []byte(pod), yamldoc.Chunk{Line: 11, Column: 1})[0]
	got := Replacements(object, &object.Findings[3])
	if want := (Replacement{Line: 17, Column: 34, EndLine: 17, EndColumn: 37, Text: "1G"}); len(got) != 1 ||
		got[0] != want {
		t.Errorf("got %+v", got)
	}
}

func TestQuotesAreInsertedAroundAValue(t *testing.T) {
	object := manifest.ReadChunk("pod.yaml", []byte(pod), yamldoc.Chunk{Line: 1, Column: 1})[0]
	want := []Replacement{{6, 12, 6, 12, `"`}, {6, 14, 6, 14, `"`}}
	if got := Replacements(object, &object.Findings[2]); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func FuzzEdits(f *testing.F) {
	for _, test := range editTests {
		f.Add(test.text, test.edits)
	}
	f.Fuzz(func(t *testing.T, text, edits string) {
		fixed := edited(text, strings.Fields(edits)...)
		if _, ok := firstChunk(fixed); fixed != "" && !ok {
			t.Errorf("nothing is left of %q", text)
		}
	})
}

func FuzzChunk(f *testing.F) {
	f.Add(pod)
	f.Add("apiVersion: v1\nkind: List\nitems:\n" +
		"- {apiVersion: v1, kind: Pod, metadata: {labels: &l {a: 1}, annotations: *l}}\n")
	f.Fuzz(func(t *testing.T, text string) {
		at, ok := firstChunk(text)
		if !ok {
			return
		}
		once := repaired([]byte(text[at.Start:at.End]), at)
		if twice := repaired(once.Text, at); !bytes.Equal(once.Text, twice.Text) {
			t.Errorf("a second run turned %q into %q", once.Text, twice.Text)
		}
	})
}

func FuzzDiff(f *testing.F) {
	f.Add(pod + "---\r\n" + yamldoc.BOM + pod + "    env: [{name: A, value: 1}] # b\r")
	f.Add(`{"apiVersion":"v1","kind":"ConfigMap","data":{"a":1}} ` +
		`{"apiVersion":"v1","kind":"Pod","spec":{"hostPID":"true"}}`)
	const flow = `{"apiVersion":"v1","kind":"Pod",` + "\n" + `"spec":{"hostPID":"true"}}`
	f.Add(flow + flow + " " + flow + "\n\n" + flow + "\n---\n" + pod + "---\n# none\n---\n" + pod)
	f.Fuzz(func(t *testing.T, text string) {
		files, err := Files(manifest.FromBytes("input", []byte(text)), readingErrors)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			if diff, _ := file.Diff(); strings.Contains(diff, "\n@@") != (len(file.Fixed) > 0) {
				t.Errorf("%d repairs gave %q", len(file.Fixed), diff)
			}
			before := slices.Collect(bytes.Lines(yamldoc.WithLineFeeds(file.before.text)))
			after := slices.Collect(bytes.Lines(yamldoc.WithLineFeeds(file.after.text)))
			for _, h := range slices.Backward(file.hunks) {
				before = slices.Replace(before, h.old.skipped, h.old.end(), after[h.new.skipped:h.new.end()]...)
			}
			if !slices.EqualFunc(before, after, bytes.Equal) {
				t.Errorf("the hunks %v give %q", file.hunks, before)
			}
		}
	})
}
