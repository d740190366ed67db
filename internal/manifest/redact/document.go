package redact

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Document is one chunk of a file with its sensitive values found.
type Document struct {
	// Text has a "*" for each hidden character, so lines and columns are those of the file.
	Text []byte

	// commandLines are the lines of containers' commands and args.
	commandLines map[int]bool
	// scalars are the keys and values of which something is hidden.
	scalars map[position]scalar
	// byPrefix finds them by the start of their text, since a message may cut a long one short.
	byPrefix map[string][]scalar
}

type position struct{ line, column int }

func positionOf(node *yamldoc.Node) position { return position{node.Line, node.Column} }

type scalar struct {
	text  string
	place place
}

// New reads a chunk's clean text. The tree is as from ParseAsWritten, and is empty if the text does not parse.
func New(text []byte, at yamldoc.Chunk, tree yamldoc.Tree) *Document {
	d := &Document{commandLines: map[int]bool{}, scalars: map[position]scalar{}, byPrefix: map[string][]scalar{}}
	hidden := make(mask, len(text))
	// The parser takes these for line ends, so its positions would not be the file's.
	miscounted := !at.JSON && slices.ContainsFunc([]string{"\u0085", "\u2028", "\u2029"}, func(end string) bool {
		return bytes.Contains(text, []byte(end))
	})
	if tree.Root != nil {
		m := masker{Document: d, text: text, hidden: hidden, offsets: yamldoc.NewOffsets(text, at)}
		m.places = classify(tree.Root, at)
		m.visit(tree.Root)
		m.finishToken(nil)
	}
	if tree.Root == nil || tree.IgnoredFrom > 0 || miscounted {
		hidden.addUnparsed(text)
	}
	hidden.addCommentLines(text)
	d.Text = hidden.apply(text)
	return d
}

// Chunk returns a chunk's text with its sensitive values hidden.
func Chunk(text []byte, at yamldoc.Chunk) []byte {
	clean := yamldoc.Clean(text)
	tree, _ := yamldoc.ParseAsWritten(clean, at)
	masked := New(clean, at, tree).Text
	if bytes.HasPrefix(text, []byte(yamldoc.BOM)) {
		return append([]byte(yamldoc.BOM), masked...)
	}
	return masked
}

// Lines returns some lines of a file, with their ends, and with the sensitive values hidden. The numbers must rise.
func Lines(file []byte, numbers []int) []string {
	chunks, _ := yamldoc.Split(bytes.NewReader(file), int64(len(file))) // Memory reads without error.
	var masked []byte
	done, line := int64(0), 1
	// Only a part that has one of the lines is parsed.
	add := func(end int64, hide func([]byte) []byte) {
		part := file[done:end]
		first := line
		line += bytes.Count(yamldoc.WithLineFeeds(part), []byte("\n"))
		if i, _ := slices.BinarySearch(numbers, first); i < len(numbers) && numbers[i] <= line {
			part = hide(part)
		}
		masked = append(masked, yamldoc.WithLineFeeds(part)...)
		done = end
	}
	for _, at := range chunks {
		add(at.Start, hideUnparsed)
		add(at.End, func(text []byte) []byte { return Chunk(text, at) })
	}
	add(int64(len(file)), hideUnparsed)

	all, lines := bytes.SplitAfter(masked, []byte("\n")), make([]string, len(numbers))
	for i, number := range numbers {
		lines[i] = string(all[number-1])
	}
	return lines
}

// InCommand reports whether a line is part of a container's command or args.
func (d *Document) InCommand(line int) bool { return d.commandLines[line] }

// masker goes through the scalars and aliases of a tree in the order of the text.
type masker struct {
	*Document
	text    []byte
	hidden  mask
	offsets *yamldoc.Offsets
	places  map[*yamldoc.Node]place
	// token is the last one met that is not public. Where it ends may show only when the next one starts.
	token *yamldoc.Node
}

func (m *masker) visit(node *yamldoc.Node) {
	for _, child := range node.Content {
		m.visit(child)
	}
	if node.Kind != yaml.ScalarNode && node.Kind != yaml.AliasNode || isEmpty(node) {
		return
	}
	m.finishToken(node)
	if m.places[node] != public || strings.IndexByte(node.Value, '@') >= 0 {
		m.token = node
	}
}

// finishToken hides what must be hidden of the last token. The next one is nil at the end of the text.
func (m *masker) finishToken(next *yamldoc.Node) {
	node, at := m.token, m.places[m.token]
	if node == nil {
		return
	}
	m.token = nil
	start := m.offsets.Start(node)
	end, known := m.offsets.End(node)
	limit := len(m.text)
	if next != nil {
		limit = max(start, m.offsets.Start(next))
	}
	if !known || end > limit {
		end = start + len(bytes.TrimRight(m.text[start:limit], " \t\r\n-"))
	}
	if at == inCommand {
		for i := range bytes.Count(m.text[start:end], []byte("\n")) + 1 {
			m.commandLines[node.Line+i] = true
		}
	}
	if node.Kind == yaml.ScalarNode {
		m.remember(node, at)
		from, to := hiddenRange(string(m.text[start:end]), at)
		m.hidden.add(m.text, start+from, start+to)
	}
	// A comment beside a value often holds an older one.
	if comment := bytes.IndexByte(m.text[end:limit], '#'); at >= inEnv && comment >= 0 {
		m.hidden.add(m.text, end+comment+1, min(limit, m.offsets.LineEnd(end+comment)))
	}
}

func (d *Document) remember(node *yamldoc.Node, at place) {
	if start, end := hiddenRange(node.Value, at); start < end {
		found, prefix := scalar{node.Value, at}, prefixOf(node.Value)
		d.scalars[positionOf(node)] = found
		d.byPrefix[prefix] = append(d.byPrefix[prefix], found)
	}
}
