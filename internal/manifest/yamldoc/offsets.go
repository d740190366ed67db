package yamldoc

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Offsets finds the bytes of a chunk's nodes, for which the parser gives only a starting line and column.
// It is not safe for concurrent use.
type Offsets struct {
	text []byte
	at   Chunk
	// lines are the offsets at which lines start.
	lines []int
	// last is the previous answer of Start. Going on from it keeps a walk of one long line of JSON linear.
	last struct{ line, column, offset int }
}

// NewOffsets indexes a chunk's text, whose lines must end in line feeds.
func NewOffsets(text []byte, at Chunk) *Offsets {
	o := &Offsets{text: text, at: at, lines: make([]int, 0, bytes.Count(text, []byte("\n"))+1)}
	start := len(text) - len(bytes.TrimPrefix(text, []byte(BOM)))
	o.last.offset = start
	for line := range bytes.Lines(text[start:]) {
		o.lines = append(o.lines, start)
		start += len(line)
	}
	return o
}

// IsFlow reports whether a map or a list is written in braces or brackets.
func IsFlow(node *Node) bool { return node.Style&yaml.FlowStyle != 0 }

// ByteAt returns 0 outside the text.
func (o *Offsets) ByteAt(offset int) byte {
	if offset < 0 || offset >= len(o.text) {
		return 0
	}
	return o.text[offset]
}

// Start returns the offset of a node, or of its anchor or tag.
func (o *Offsets) Start(node *Node) int {
	line, column := node.Line-o.at.Line, node.Column-1
	if line >= len(o.lines) {
		return len(o.text)
	}
	if line == 0 && o.at.JSON {
		column = node.Column - o.at.Column
	}
	if line != o.last.line || column < o.last.column {
		o.last.line, o.last.column, o.last.offset = line, 0, o.lines[line]
	}
	for ; o.last.column < column; o.last.column++ {
		_, size := utf8.DecodeRune(o.text[o.last.offset:])
		o.last.offset += size
	}
	return o.last.offset
}

// Skip returns the first offset from the given one that is not white space, a comment or a byte of also.
func (o *Offsets) Skip(offset int, also string) int {
	for offset < len(o.text) {
		switch c := o.text[offset]; {
		case c == '#':
			offset = o.LineEnd(offset)
		case c <= ' ' || strings.IndexByte(also, c) >= 0:
			offset++
		default:
			return offset
		}
	}
	return offset
}

// Content returns the offset of a node, past its anchor and tag.
func (o *Offsets) Content(node *Node) int {
	offset := o.Start(node)
	for o.ByteAt(offset) == '&' || o.ByteAt(offset) == '!' {
		for o.ByteAt(offset) > ' ' {
			offset++
		}
		offset = o.Skip(offset, "")
	}
	return offset
}

// End returns the offset just past a node. It reports false for a block, and for unquoted text of several lines.
func (o *Offsets) End(node *Node) (int, bool) {
	offset := o.Content(node)
	switch {
	case node.Kind == yaml.AliasNode:
		return min(offset+1+len(node.Value), len(o.text)), o.ByteAt(offset) == '*'
	case IsFlow(node):
		offset++
		if len(node.Content) > 0 {
			last, ok := o.End(node.Content[len(node.Content)-1])
			if !ok {
				return 0, false
			}
			offset = last
		}
		offset = o.Skip(offset, ",:")
		return offset + 1, o.ByteAt(offset) == '}' || o.ByteAt(offset) == ']'
	case node.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		return o.quotedEnd(offset)
	case node.Kind == yaml.ScalarNode && node.Style&^yaml.TaggedStyle == 0:
		return offset + len(node.Value), bytes.HasPrefix(o.text[offset:], []byte(node.Value))
	}
	return 0, false
}

func (o *Offsets) quotedEnd(start int) (int, bool) {
	quote := o.ByteAt(start)
	for offset := start + 1; offset < len(o.text); offset++ {
		switch c := o.text[offset]; {
		case quote == '"' && c == '\\', quote == '\'' && c == '\'' && o.ByteAt(offset+1) == '\'':
			offset++
		case c == quote:
			return offset + 1, true
		}
	}
	return 0, false
}

// LineStart returns the offset at which the line of an offset starts.
func (o *Offsets) LineStart(offset int) int {
	return max(bytes.LastIndexByte(o.text[:offset], '\n')+1, min(o.lines[0], offset))
}

// LineEnd returns the offset of the next line break.
func (o *Offsets) LineEnd(offset int) int {
	if i := bytes.IndexAny(o.text[offset:], "\r\n"); i >= 0 {
		return offset + i
	}
	return len(o.text)
}
