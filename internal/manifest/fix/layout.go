package fix

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// layout finds the bytes of a chunk's nodes, of which the parser tells only the line and column where they start.
type layout struct {
	text []byte
	at   yamldoc.Chunk
	// lines are the offsets at which lines start.
	lines []int
	// written has the maps and lists as they stand in the text, before merges.
	written map[position]*yamldoc.Node
	style
}

type position struct {
	line, column int
	kind         yaml.Kind
}

func positionOf(node *yamldoc.Node) position { return position{node.Line, node.Column, node.Kind} }

func newLayout(text []byte, at yamldoc.Chunk, root *yamldoc.Node) *layout {
	l := &layout{text: text, at: at, written: map[position]*yamldoc.Node{}, style: styleOf(text, at, root)}
	start := len(text) - len(bytes.TrimPrefix(text, []byte(yamldoc.BOM)))
	for line := range bytes.Lines(text[start:]) {
		l.lines, start = append(l.lines, start), start+len(line)
	}
	yamldoc.Visit(root, nil, func(_ []byte, node *yamldoc.Node) {
		if node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
			l.written[positionOf(node)] = node
		}
	})
	return l
}

func isFlow(node *yamldoc.Node) bool { return node.Style&yaml.FlowStyle != 0 }

// byteAt returns 0 past the end.
func (l *layout) byteAt(offset int) byte {
	if offset < 0 || offset >= len(l.text) {
		return 0
	}
	return l.text[offset]
}

// start returns the offset of a node, or of its anchor or tag.
func (l *layout) start(node *yamldoc.Node) int {
	line, column := node.Line-l.at.Line, node.Column-1
	if line >= len(l.lines) {
		return len(l.text)
	}
	if line == 0 && l.at.JSON {
		column = node.Column - l.at.Column
	}
	offset := l.lines[line]
	for range column {
		_, size := utf8.DecodeRune(l.text[offset:])
		offset += size
	}
	return offset
}

// skip returns the first offset from which on there is no white space, comment or one of the given bytes.
func (l *layout) skip(offset int, also string) int {
	for offset < len(l.text) {
		if c := l.text[offset]; c == '#' {
			offset = l.lineEnd(offset)
		} else if c <= ' ' || strings.IndexByte(also, c) >= 0 {
			offset++
		} else {
			break
		}
	}
	return offset
}

// content returns the offset of a node, past its anchor and tag.
func (l *layout) content(node *yamldoc.Node) int {
	offset := l.start(node)
	for l.byteAt(offset) == '&' || l.byteAt(offset) == '!' {
		for l.byteAt(offset) > ' ' {
			offset++
		}
		offset = l.skip(offset, "")
	}
	return offset
}

// end returns the offset just past a node. It reports false for a block, and for unquoted text of several lines.
func (l *layout) end(node *yamldoc.Node) (int, bool) {
	offset := l.content(node)
	switch opener := l.byteAt(offset); {
	case node.Kind == yaml.AliasNode:
		return min(offset+1+len(node.Value), len(l.text)), opener == '*'
	case isFlow(node):
		offset++
		if len(node.Content) > 0 {
			last, ok := l.end(node.Content[len(node.Content)-1])
			if offset = last; !ok {
				return 0, false
			}
		}
		offset = l.skip(offset, ",:")
		return offset + 1, l.byteAt(offset) == '}' || l.byteAt(offset) == ']'
	case node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		for offset++; offset < len(l.text); offset++ {
			if c := l.text[offset]; opener == '"' && c == '\\' || opener == '\'' && c == '\'' && l.byteAt(offset+1) == '\'' {
				offset++
			} else if c == opener {
				return offset + 1, true
			}
		}
	case node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0:
		return offset + len(node.Value), bytes.HasPrefix(l.text[offset:], []byte(node.Value))
	}
	return 0, false
}

func (l *layout) lineStart(offset int) int {
	return max(bytes.LastIndexByte(l.text[:offset], '\n')+1, min(l.lines[0], offset))
}

// lineEnd returns the offset of the line break.
func (l *layout) lineEnd(offset int) int {
	if i := bytes.IndexAny(l.text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(l.text)
}

// entry returns the offset of the key of a block map's member, or of the dash of a block list's item.
func (l *layout) entry(step yamldoc.Step) int {
	if step.Key != nil {
		return l.start(step.Key)
	}
	return max(bytes.LastIndexByte(l.text[:l.start(step.Value)], '-'), 0)
}

// entryEnd returns the end of the last line that belongs, by its indentation, to a member or item of a block.
func (l *layout) entryEnd(step yamldoc.Step) int {
	start := l.entry(step)
	indent, end := start-l.lineStart(start), l.lineEnd(start)
	offset := end
	for line := range bytes.Lines(l.text[end:]) {
		text := bytes.TrimSpace(line)
		depth := len(line) - len(bytes.TrimLeft(line, " "))
		// A map's member may be a list whose dashes are not indented.
		dash := step.Key != nil && depth == indent && len(text) > 0 && text[0] == '-' && (len(text) == 1 || text[1] <= ' ')
		if len(text) > 0 && (depth > indent || dash) {
			end = l.lineEnd(offset)
		} else if len(text) > 0 && text[0] != '#' {
			break
		}
		offset += len(line)
	}
	return end
}

// entries returns the members or items of a map or list as written.
func (l *layout) entries(node *yamldoc.Node) (steps []yamldoc.Step) {
	node = l.written[positionOf(node)]
	for key, value := range yamldoc.Members(node) {
		steps = append(steps, yamldoc.Step{Key: key, Value: value})
	}
	if yamldoc.IsList(node) {
		for _, item := range node.Content {
			steps = append(steps, yamldoc.Step{Value: item})
		}
	}
	return steps
}

// comments returns the comments in a member or item of a block, as far as its values are of one line or quoted.
func (l *layout) comments(step yamldoc.Step) (comments []string) {
	offset, end := l.entry(step), l.entryEnd(step)
	collect := func(until int) {
		for line := range bytes.Lines(l.text[offset:max(offset, until)]) {
			if at := bytes.IndexByte(line, '#'); at >= 0 {
				comments = append(comments, string(bytes.TrimSpace(line[at:])))
			}
		}
	}
	var pass func(*yamldoc.Node) bool
	pass = func(node *yamldoc.Node) (known bool) {
		if written := l.written[positionOf(node)]; written != nil {
			return !slices.ContainsFunc(written.Content, func(child *yamldoc.Node) bool { return !pass(child) })
		}
		collect(l.start(node))
		offset, known = l.end(node)
		return known
	}
	if (step.Key == nil || pass(step.Key)) && pass(step.Value) {
		collect(end)
	}
	return comments
}
