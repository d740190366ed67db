package manifest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// SourceLine returns a line of the object's document, unless it could show a Secret's values.
func (o *Object) SourceLine(line int) (string, bool) {
	if o.text == nil || o.Line == 0 || o.text.hides(line) {
		return "", false
	}
	return o.text.line(line)
}

// line starts from an index, since one document can hold thousands of objects, each with its findings.
func (t *text) line(number int) (string, bool) {
	t.findStarts.Do(func() {
		start := 0
		for line := range bytes.Lines(t.bytes) {
			t.starts, start = append(t.starts, start), start+len(line)
		}
	})
	if i := number - t.at.Line; i > 0 && i < len(t.starts) {
		return yamldoc.Line(t.bytes[t.starts[i]:], yamldoc.Chunk{Line: number, Column: 1}, number)
	}
	return yamldoc.Line(t.bytes, t.at, number)
}

// HideSecrets returns a file's text with a stand-in for each line that could show a Secret's values.
func HideSecrets(data []byte, standIn string) []byte {
	var file source
	data = yamldoc.WithLineFeeds(data)
	file.hold(data)
	lines := bytes.SplitAfter(data, []byte("\n"))
	for _, at := range file.chunks {
		t := &text{bytes: yamldoc.Clean(data[at.Start:at.End]), at: at}
		last := at.Line + bytes.Count(bytes.TrimSuffix(t.bytes, []byte("\n")), []byte("\n"))
		for line := at.Line; line <= last; line++ {
			if t.hides(line) {
				lines[line-1] = []byte(standIn + "\n")
			}
		}
	}
	return bytes.Join(lines, nil)
}

func (t *text) hides(line int) bool {
	t.findShowable.Do(func() {
		if t.mayHoldSecret() {
			t.showable = map[int]bool{}
			// The parser counts these as line ends, so its lines would not be the file's.
			miscounted := bytes.ContainsAny(t.bytes, "\u0085\u2028\u2029")
			if tree, _ := yamldoc.ParseAsWritten(t.bytes, t.at); tree.Root != nil && !miscounted {
				marker := &lineMarker{showable: t.showable, hidden: map[*yamldoc.Node]bool{}}
				marker.mark(tree.Root, false, t.inSecretList())
				// A mere reference to a Secret hides nothing.
				if !marker.found && tree.IgnoredFrom == 0 {
					t.showable = nil
				}
			}
		}
	})
	return t.showable != nil && !t.showable[line]
}

func isSecretKind(kind string) bool {
	return strings.EqualFold(kind, "Secret") || strings.EqualFold(kind, "Secrets") || kind == "SecretList"
}

func (t *text) inSecretList() bool { return t.at.List != nil && isSecretKind(t.at.List.Kind) }

func (t *text) mayHoldSecret() bool {
	named := false
	for kind := range yamldoc.Mentions(t.bytes, "kind") {
		if named = true; isSecretKind(kind) {
			return true
		}
	}
	return t.inSecretList() || bytes.Contains(t.bytes, []byte("stringData")) || !named && bytes.Contains(t.bytes, []byte("data"))
}

// lineMarker allows the lines on which something harmless starts, and nothing secret does.
// Comments and the later lines of a long value start nothing, and so stay hidden.
type lineMarker struct {
	showable map[int]bool
	hidden   map[*yamldoc.Node]bool
	found    bool
}

// The rest of a Secret is hidden: a misspelt "data" is as secret, and an annotation may hold a copy of it.
var harmlessKeys = []string{"apiVersion", "kind", "type", "immutable", "metadata", "name", "generateName", "namespace", "labels", "items"}

func (m *lineMarker) mark(node *yamldoc.Node, hide, inSecret bool) {
	if hide {
		if m.hidden[node] {
			return
		}
		m.hidden[node], m.found = true, true
		if node.Alias != nil {
			m.mark(node.Alias, true, true)
		}
	}
	if _, marked := m.showable[node.Line]; hide || !marked {
		m.showable[node.Line] = !hide
	}
	if !yamldoc.IsMap(node) {
		for _, item := range node.Content {
			m.mark(item, hide, inSecret)
		}
		return
	}
	for key, value := range yamldoc.Members(node) {
		inSecret = inSecret || key.Value == "kind" && isSecretKind(yamldoc.Follow(value).Value) || key.Value == "stringData" ||
			key.Value == "data" && yamldoc.Get(node, "kind") == nil
	}
	for key, value := range yamldoc.Members(node) {
		m.found = m.found || inSecret && key.Value == "metadata"
		secret := hide || inSecret && !slices.Contains(harmlessKeys, key.Value)
		m.mark(key, secret, false)
		m.mark(value, secret, inSecret && key.Value != "labels")
	}
}
