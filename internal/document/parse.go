package document

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// Node is a value in a document, with the line and column in the file at which it starts.
type Node = yaml.Node

// Tree is a parsed piece.
type Tree struct {
	// Root is nil when the piece holds nothing.
	Root *Node
	// Duplicates are the keys that a later one of the same name replaced.
	Duplicates []Duplicate
	// IgnoredFrom is the line from which on kubectl reads nothing of the piece, or 0.
	IgnoredFrom int
	// Extreme is set when some text looks like a number that would be costly to compute with.
	Extreme bool
}

// Clean returns a piece's text as kubectl's parser gets it: no byte order mark, and U+FFFD for each byte that is not UTF-8.
func Clean(text []byte) []byte {
	text = bytes.TrimPrefix(text, []byte(BOM))
	if utf8.Valid(text) {
		return text
	}
	return []byte(string(bytes.Runes(text)))
}

// Parse reads a piece's clean text. In the tree, merges are carried out and each key of a map is there once.
func Parse(text []byte, at Piece) (Tree, *Problem) {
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
func ParseAsWritten(text []byte, at Piece) (tree Tree, problem *Problem) {
	switch {
	case at.Problem != nil:
		return tree, at.Problem
	case at.JSON:
		tree.Root, problem = parseJSON(text, at)
		return tree, problem
	}
	var first, second Node
	loader, err := yaml.NewLoader(bytes.NewReader(text))
	if err == nil {
		err = loader.Load(&first)
	}
	if errors.Is(err, io.EOF) {
		return tree, nil
	} else if err != nil {
		return tree, explain(syntaxProblem(err, text, at), text, at)
	}
	if err := loader.Load(&second); !errors.Is(err, io.EOF) {
		tree.IgnoredFrom = at.Line - 1 + max(second.Line, 1)
		if err != nil {
			tree.IgnoredFrom = syntaxProblem(err, text, at).Line
		}
	}
	root := &first
	if root.Kind == yaml.DocumentNode {
		root = root.Content[0]
	}
	if at.List != nil && root.Kind == yaml.SequenceNode && len(root.Content) == 1 {
		root = root.Content[0]
	}
	shift(root, at.Line-1)
	if !IsNull(root) {
		tree.Root = root
	}
	return tree, nil
}

// shift makes lines count from the start of the file.
func shift(node *Node, lines int) {
	node.Line += lines
	for _, child := range node.Content {
		shift(child, lines)
	}
}

func syntaxProblem(err error, text []byte, at Piece) *Problem {
	load, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Problem{Line: at.Line, Column: 1, Message: "the YAML does not parse"}
	}
	mark := load.Mark
	switch {
	case load.Stage == yaml.ReaderStage:
		// The reader runs ahead of the line count.
		here := Piece{Line: 1, Column: 1}
		here.advance(text[:max(0, bytes.IndexFunc(text, isControl))])
		mark.Line, mark.Column = here.Line, here.Column
	case load.Stage == yaml.ScannerStage && load.ContextMark.Line > 0 && !strings.Contains(load.Message, "tab"):
		// What was left open says more than where the scanner gave up.
		mark = load.ContextMark
	}
	lines := bytes.Count(bytes.TrimRight(text, "\r\n"), []byte("\n")) + 1
	problem := &Problem{Line: at.Line - 1 + min(max(mark.Line, 1), lines), Column: max(mark.Column, 1)}
	switch {
	case strings.Contains(load.Message, "max depth"):
		return tooDeep(problem.Line)
	case strings.Contains(load.Message, "unknown anchor"):
		// The library's message quotes the name, which may be a password that starts with a star.
		problem.Message = "this alias has no anchor before it in the same document"
		problem.Help = "an anchor ends at \"---\"; if the value is text that starts with \"*\", put it in quotes"
		if at.List != nil {
			problem.Message, problem.OverLimit = "in a List this long, an alias cannot reach an anchor in another item", true
		}
	default:
		problem.Message = "the YAML does not parse: " + load.Message
	}
	return problem
}

func isControl(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7f && r < 0xa0 && r != 0x85
}

// explain names the cause of a problem where the text shows a usual one.
func explain(problem *Problem, text []byte, at Piece) *Problem {
	if problem.OverLimit {
		return problem
	}
	if bytes.Count(text[:min(len(text), 64)], []byte{0}) > min(len(text), 64)/4 {
		problem.Message, problem.Help = "the file is not UTF-8 text: it looks like UTF-16 without a byte order mark", "save it as UTF-8"
		return problem
	}
	// The parser notices some slips only a line or two later.
	for number := problem.Line; number >= max(at.Line, problem.Line-2); number-- {
		line, _ := Line(text, at, number)
		content := strings.TrimLeft(line, " \t\u00a0")
		indent := line[:len(line)-len(content)]
		var message, help string
		switch {
		case strings.HasPrefix(content, "#") || content == "":
			continue
		case strings.Contains(indent, "\t"):
			message, help = "the line is indented with a tab, which YAML does not allow", "indent with spaces"
		case strings.Contains(indent, "\u00a0"):
			message, help = "the line is indented with no-break spaces, as text copied from a web page often is", "indent with plain spaces"
		case hasBareAction(content):
			message, help = "this is a template that was not rendered: \"{{\" is not YAML", RenderHelp
		case strings.HasPrefix(line, "%"):
			message, help = "kubectl does not read YAML directives", "remove the line"
		case slices.ContainsFunc([]string{"<<<<<<<", "=======", ">>>>>>>"}, func(mark string) bool { return strings.HasPrefix(line, mark) }):
			message, help = "the file has an unresolved merge conflict", "resolve it and remove the markers"
		default:
			continue
		}
		return &Problem{Line: number, Column: 1, Message: message, Help: help}
	}
	if bytes.HasPrefix(text, []byte("NOTES:")) || bytes.Contains(text, []byte("\nNOTES:")) {
		problem.Help = NotesHelp
	}
	return problem
}

// Advice for text that Helm left behind.
const (
	RenderHelp = "render it first: helm template CHART | willrun check -"
	NotesHelp  = "this looks like the output of \"helm install\", with its NOTES: use \"helm template\""
)

// hasBareAction reports whether a line has "{{" outside quotes.
func hasBareAction(line string) bool {
	before, _, found := strings.Cut(line, "{{")
	return found && strings.Count(before, `"`)%2 == 0 && strings.Count(before, "'")%2 == 0
}

// Line returns a line of the file, if the piece has it. What stands before the piece on its first line is blanked.
func Line(text []byte, at Piece, number int) (string, bool) {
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
