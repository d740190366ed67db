package yamldoc

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/resource"
	kubectl "sigs.k8s.io/yaml"
)

// agree compares our JSON with that of the library that kubectl uses.
func agree(t *testing.T, text string) {
	t.Helper()
	theirs, err := kubectl.YAMLToJSON([]byte(text))
	tree, problem := Parse([]byte(text), Chunk{Line: 1, Column: 1})
	if (err != nil) != (problem != nil) {
		t.Errorf("%q: kubectl says %v, and we %+v", text, err, problem)
	}
	if err != nil || problem != nil {
		return
	}
	var want, got any
	if err := json.Unmarshal(theirs, &want); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(AppendJSON(nil, tree.Root), &got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%q: %s", text, diff)
	}
}

func TestScalarsAsKubectl(t *testing.T) {
	scalars := strings.Split(`y|Y|yes|YES|yEs|on|Off|n|NO|true|True|tRUE|~|null|Null|nil|010|0o10|0O10|08|`+
		`0x10|0X1f|0b11|-0b11|1_0|_1|1_|2.0|1e1|1E3|1e|.5|5.|-.5|+1|-0|`+
		`0.1|1.10|1e400|0x1p2|+inf|.inf|-.INF|.nan|1.2.3|2024-01-02|2024-01-02T03:04:05Z|12:30|`+
		`1,000|9223372036854775808|123456789012345678901|`+
		`!!str 10|!!int "3"|!!float 1|!Ref a|!Ref 1|!!binary aGk=|"yes"|'1'|--flag|-x|+|.|0x|1e3m|500m|=|12e03|0e0`, "|")
	for _, scalar := range scalars {
		agree(t, "a: "+scalar)
	}
	for _, key := range []string{"on", "n", "010", "1.5", "~", "[a]", "'<<'", "2024-01-02"} {
		agree(t, key+": a")
	}
}

func TestStructureAsKubectl(t *testing.T) {
	const bases = "x: &x {a: 1, b: {c: 1}}\nz: &z {a: 2, d: 2, <<: *x}\n"
	for _, text := range []string{
		bases + "m: {<<: *x, a: 3}", bases + "m: {a: 3, <<: *x}", bases + "m: {<<: [*x, {a: 4}]}",
		bases + "m: {<<: *z, b: {e: 1}}",
		bases + "m: {<<: *x, <<: {a: 5}}", "m: {<<: a}", "m: {<<: }", "a: {b: 1}\na: {c: 2}", "a: &a b\n*a : c", "a: &a [*a]",
		"a: |\n  b\n\n  c\nd: >-\n  e\n  f\n", "a: [b:c, http://d, e: f]", "a: {b:c}", "a: {b: c:d}", "a: \"\\x41\\_\"",
		"a: b\n...\nc: d", " a: b\nc: d",
		"a: \"b\nc\"", "a: [b,\nc]", "a:\t b\t# c", "a: b\n\t\nc: d", "a: &x.y b\nc: *x.y", "a: [b?c]", "a: 'b'#c",
		"a: -\nb: c", "a: [-]", "a: |\n\tb",
	} {
		agree(t, text)
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{"a: b\n---\nc: d\n", BOM + `{"a":1} {"items":[{}]}`, "{a: b}\n--- x\n#\n",
		"kind: List\napiVersion: v1\nitems:\n- a\n-\n  b\nc: d"} {
		f.Add([]byte(seed), false)
		f.Add([]byte(seed), true)
	}
	f.Fuzz(func(t *testing.T, text []byte, long bool) {
		if long {
			text = bytes.Replace(text, []byte("\n"), append(bytes.Repeat([]byte(" "), splitAbove), '\n'), 1)
		}
		chunks, err := Split(bytes.NewReader(text), int64(len(text)))
		if err != nil {
			t.Fatal(err)
		}
		end := int64(0)
		for _, chunk := range chunks {
			if chunk.Start < end || chunk.End < chunk.Start || chunk.End > int64(len(text)) {
				t.Fatalf("chunk %+v after offset %d of %d", chunk, end, len(text))
			}
			if want := 1 + bytes.Count(text[:chunk.Start], []byte("\n")); chunk.Line != want {
				t.Fatalf("chunk %+v is on line %d", chunk, want)
			}
			end = chunk.End
			tree, _ := Parse(Clean(text[chunk.Start:end]), chunk)
			if tree.Root != nil && !json.Valid(AppendJSON(nil, tree.Root)) {
				t.Fatalf("chunk %+v gives %s", chunk, AppendJSON(nil, tree.Root))
			}
		}
	})
}

func TestAHugeNumberIsRefusedOnlyAsAQuantity(t *testing.T) {
	for text, refused := range map[string]bool{
		`{"a":[1e-999999999]}`: true, `{"a":[" 1e-999999999 "]}`: true, "{\"a\":[\"\u00a01e-999999999\"]}": true,
		`{"a":["1","1e-999999999"]}`: true, `{"a":[1,1e-999999999]}`: true,
		`{"a":["1e3",null]}`: false, `{"a":[1],"commit":"12e45678"}`: false,
	} {
		var into struct {
			A      []resource.Quantity
			Commit string
		}
		if err := UnmarshalJSON([]byte(text), &into); (err != nil) != refused {
			t.Errorf("%s: %v", text, err)
		}
	}
}
