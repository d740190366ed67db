package redact

import (
	"bytes"
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
	"golang.org/x/sync/errgroup"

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
	byPrefix func() map[string][]scalar
}

type position struct{ line, column int }

func positionOf(node *yamldoc.Node) position { return position{node.Line, node.Column} }

func (p position) compare(q position) int { return cmp.Or(p.line-q.line, p.column-q.column) }

type scalar struct {
	text  string
	place place
}

// New reads a chunk's clean text. The tree is as from ParseAsWritten, and is empty if the text does not parse.
func New(text []byte, at yamldoc.Chunk, tree yamldoc.Tree) *Document {
	d := &Document{commandLines: map[int]bool{}, scalars: map[position]scalar{}}
	d.byPrefix = sync.OnceValue(d.indexByPrefix)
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

// Chunk returns a chunk's clean text with its sensitive values hidden.
func Chunk(text []byte, at yamldoc.Chunk) []byte {
	clean := yamldoc.Clean(text)
	tree, _ := yamldoc.ParseAsWritten(clean, at)
	return New(clean, at, tree).Text
}

// Range is the bytes of a chunk in its file.
type Range struct{ Start, End int64 }

// Lines returns some lines of a file, with their ends and with the sensitive values hidden, and whether any was.
// The numbers must rise. known has what Chunk gives, for the chunks of which the caller has that.
func Lines(file []byte, numbers []int, known map[Range][]byte) (lines []string, hides bool) {
	chunks, _ := yamldoc.Split(bytes.NewReader(file), int64(len(file))) // Memory reads without error.
	// parts are the chunks and the text around them. Only one that has a wanted line is parsed.
	parts := make([][]byte, 2*len(chunks)+1)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	done, line := int64(0), 1
	add := func(part *[]byte, end int64, hide func([]byte) []byte) {
		text, first := file[done:end], line
		*part = yamldoc.WithLineFeeds(text)
		line += bytes.Count(*part, []byte("\n"))
		done = end
		if i, _ := slices.BinarySearch(numbers, first); i < len(numbers) && numbers[i] <= line {
			group.Go(func() error {
				*part = hide(text)
				return nil
			})
		}
	}
	for i, at := range chunks {
		add(&parts[2*i], at.Start, hideUnparsed)
		add(&parts[2*i+1], at.End, func(text []byte) []byte {
			masked, ok := known[Range{at.Start, at.End}]
			if !ok {
				masked = Chunk(text, at)
			}
			if bytes.HasPrefix(text, []byte(yamldoc.BOM)) {
				return append([]byte(yamldoc.BOM), masked...)
			}
			return masked
		})
	}
	add(&parts[len(parts)-1], int64(len(file)), hideUnparsed)
	_ = group.Wait() // Nothing fails.
	lines = linesOf(bytes.Join(parts, nil), numbers)
	// A line may also differ by a byte that is not UTF-8.
	hides = !slices.EqualFunc(lines, linesOf(yamldoc.WithLineFeeds(file), numbers), func(shown, written string) bool {
		return strings.Count(shown, "*") == strings.Count(written, "*")
	})
	return lines, hides
}

func linesOf(text []byte, numbers []int) (lines []string) {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if len(lines) < len(numbers) && numbers[len(lines)] == number {
			lines = append(lines, string(line))
		}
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
	if at == inCommand || at == inCredential {
		for i := range bytes.Count(m.text[start:end], []byte("\n")) + 1 {
			m.commandLines[node.Line+i] = true
		}
	}
	if node.Kind == yaml.ScalarNode {
		m.remember(node, at)
		for _, s := range hiddenSpans(string(m.text[start:end]), at) {
			m.hidden.add(m.text, start+s.start, start+s.end)
		}
	}
	// A comment beside a value often holds an older one.
	if comment := bytes.IndexByte(m.text[end:limit], '#'); at >= inCredential && comment >= 0 {
		m.hidden.add(m.text, end+comment+1, min(limit, m.offsets.LineEnd(end+comment)))
	}
}

func (d *Document) remember(node *yamldoc.Node, at place) {
	if len(hiddenSpans(node.Value, at)) > 0 {
		d.scalars[positionOf(node)] = scalar{node.Value, at}
	}
}
