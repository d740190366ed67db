package yamldoc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Node is a value in a document, with the line and column in the file at which it starts.
type Node = yaml.Node

// Tree is a parsed chunk.
type Tree struct {
	// Root is nil when the chunk holds nothing.
	Root *Node
	// Duplicates are the keys that a later one of the same name replaced.
	Duplicates []Duplicate
	// IgnoredFrom is the line from which on kubectl reads nothing of the chunk, or 0.
	IgnoredFrom int
	// Rewritten is set when Parse changed some map, so that the tree is not the one that ParseAsWritten gives.
	Rewritten bool
}

// Clean returns a chunk's text as kubectl's parser sees it: no byte order mark, U+FFFD for each byte
// that is not UTF-8, and a line feed for a carriage return that stands alone.
func Clean(text []byte) []byte {
	text = WithLineFeeds(bytes.TrimPrefix(text, []byte(BOM)))
	if utf8.Valid(text) {
		return text
	}
	return []byte(string(bytes.Runes(text)))
}

// WithLineFeeds returns text in which every line ends in a line feed.
func WithLineFeeds(text []byte) []byte {
	if returns := bytes.Count(text, []byte("\r")); returns == 0 || returns == bytes.Count(text, []byte("\r\n")) {
		return text
	}
	text = bytes.Clone(text)
	for i, c := range text {
		if c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}

// Parse reads a chunk's clean text. In the tree, merges are carried out and each key of a map is there once.
func Parse(text []byte, at Chunk) (Tree, *Problem) {
	tree, problem := ParseAsWritten(text, at)
	if problem != nil || tree.Root == nil {
		return tree, problem
	}
	resolver := resolver{tree: &tree}
	if _, problem := resolver.resolve(tree.Root, 0); problem != nil {
		return Tree{}, explain(problem, text, at)
	}
	return tree, nil
}

// ParseAsWritten is Parse with merges and repeated keys left in. Its aliases may form a cycle.
func ParseAsWritten(text []byte, at Chunk) (tree Tree, problem *Problem) {
	switch {
	case at.Problem != nil:
		return tree, at.Problem
	case len(text) > MaxValues && valuesIn(text) > MaxValues:
		problem = tooLarge(at.Line)
		problem.Message = fmt.Sprintf("the document has more than the limit of %d lines and list items", MaxValues)
		return tree, problem
	case at.JSON:
		tree.Root, problem = parseJSON(text, at)
		return tree, problem
	}
	var first, second Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return tree, nil
	} else if err != nil {
		return tree, explain(syntaxProblem(err, text, at), text, at)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		tree.IgnoredFrom = at.Line - 1 + max(second.Line, 1)
		if err != nil {
			tree.IgnoredFrom = syntaxProblem(err, text, at).Line
		}
		if line, _ := Line(text, at, tree.IgnoredFrom); strings.HasPrefix(line, "...") {
			tree.IgnoredFrom++
		}
	}
	root := first.Content[0]
	if at.List != nil && root.Kind == yaml.SequenceNode && len(root.Content) == 1 {
		root = root.Content[0]
	}
	if at.Line > 1 {
		shift(root, at.Line-1)
	}
	if !IsNull(root) {
		tree.Root = root
	}
	return tree, nil
}

// valuesIn estimates the size of a tree before it is built: a value takes a hundred times more memory than "a," does.
func valuesIn(text []byte) (count int) {
	for _, mark := range []string{"\n", ",", "[", "{", "- -", "? "} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
}

// shift makes lines count from the start of the file.
func shift(node *Node, lines int) {
	node.Line += lines
	for _, child := range node.Content {
		shift(child, lines)
	}
}

// Line returns a line of the file, if the chunk has it. What stands before the chunk on its first line is blanked.
func Line(text []byte, at Chunk, number int) (string, bool) {
	const farthest = 1000
	if number < at.Line || number == at.Line && at.Column > farthest {
		return "", false
	}
	current := at.Line
	for line := range bytes.Lines(text) {
		if current == number {
			content := string(bytes.TrimRight(line, "\r\n"))
			if number == at.Line {
				content = strings.Repeat(" ", max(at.Column-1, 0)) + content
			}
			return content, true
		}
		current++
	}
	return "", false
}
