package fix

import (
	"bytes"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// layout is a chunk as it is written.
type layout struct {
	*yamldoc.Offsets
	style
	// text has a line feed for each carriage return that stands alone, which moves no offset.
	text []byte
	// written has the maps and lists as they stand in the text, before merges.
	written map[position]*yamldoc.Node
}

type position struct {
	line, column int
	kind         yaml.Kind
}

func positionOf(node *yamldoc.Node) position { return position{node.Line, node.Column, node.Kind} }

func newLayout(text []byte, at yamldoc.Chunk, root *yamldoc.Node) *layout {
	l := &layout{style: styleOf(text, at, root), text: yamldoc.WithLineFeeds(text)}
	l.Offsets, l.written = yamldoc.NewOffsets(l.text, at), map[position]*yamldoc.Node{}
	yamldoc.Visit(root, nil, func(_ []byte, node *yamldoc.Node) {
		if node.Kind == yaml.MappingNode || node.Kind == yaml.SequenceNode {
			l.written[positionOf(node)] = node
		}
	})
	return l
}

// entry returns the offset of the key of a block map's member, or of the dash of a block list's item.
func (l *layout) entry(step yamldoc.Step) int {
	if step.Key != nil {
		return l.Start(step.Key)
	}
	return max(bytes.LastIndexByte(l.text[:l.Start(step.Value)], '-'), 0)
}

// entryEnd returns the end of the last line that belongs, by its indentation, to a member or item of a block.
func (l *layout) entryEnd(step yamldoc.Step) int {
	start := l.entry(step)
	indent, end := start-l.LineStart(start), l.LineEnd(start)
	offset := end
	for line := range bytes.Lines(l.text[end:]) {
		text := bytes.TrimSpace(line)
		depth := len(line) - len(bytes.TrimLeft(line, " "))
		// A map's member may be a list whose dashes are not indented.
		dash := step.Key != nil && depth == indent && len(text) > 0 && text[0] == '-' && (len(text) == 1 || text[1] <= ' ')
		if len(text) > 0 && (depth > indent || dash) {
			end = l.LineEnd(offset)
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
	var scan func(*yamldoc.Node) bool
	scan = func(node *yamldoc.Node) (known bool) {
		if written := l.written[positionOf(node)]; written != nil {
			return !slices.ContainsFunc(written.Content, func(child *yamldoc.Node) bool { return !scan(child) })
		}
		collect(l.Start(node))
		offset, known = l.End(node)
		return known
	}
	if (step.Key == nil || scan(step.Key)) && scan(step.Value) {
		collect(end)
	}
	return comments
}
