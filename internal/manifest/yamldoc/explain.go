package yamldoc

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	yamlv4 "go.yaml.in/yaml/v4"
)

func syntaxProblem(err error, text []byte, at Chunk) *Problem {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	var mark yamlv4.Mark
	if _, err := fmt.Sscanf(message, "line %d:", &mark.Line); err == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	if strings.Contains(message, "control characters") {
		here := Chunk{Line: 1, Column: 1}
		here.Advance(text[:max(0, bytes.IndexFunc(text, isControl))])
		mark.Line, mark.Column = here.Line, here.Column
	} else if exact := exactMark(text); exact.Line >= mark.Line {
		mark = exact
	}
	lines := bytes.Count(bytes.TrimRight(text, "\r\n"), []byte("\n")) + 1
	problem := &Problem{Line: at.Line - 1 + min(max(mark.Line, 1), lines), Column: max(mark.Column, 1)}
	switch {
	case strings.Contains(message, "max depth"):
		return tooDeep(problem.Line)
	case strings.Contains(message, "unknown anchor"):
		// The library's message quotes the name, which may be a password that starts with a star.
		problem.Message = "this alias has no anchor before it in the same document"
		problem.Help = "an anchor ends at \"---\"; if the value is text that starts with \"*\", put it in quotes"
		if at.List != nil {
			problem.Message = "in a List this long, an alias cannot reach an anchor in another item"
			problem.OverLimit = true
		}
	default:
		problem.Message = "the YAML does not parse: " + message
	}
	return problem
}

// exactMark asks version 4 of the library where the first error is. Version 3, which accepts what kubectl does where
// version 4 would not, names only the line on which the enclosing map starts.
func exactMark(text []byte) yamlv4.Mark {
	var documents []yamlv4.Node
	load, ok := errors.AsType[*yamlv4.LoadError](yamlv4.Load(text, &documents, yamlv4.WithAllDocuments()))
	switch {
	case !ok:
		return yamlv4.Mark{}
	case load.Stage == yamlv4.ScannerStage && load.ContextMark.Line > 0 && !strings.Contains(load.Message, "tab"):
		// What was left open says more than where the scanner gave up.
		return load.ContextMark
	}
	return load.Mark
}

func isControl(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r >= 0x7f && r < 0xa0 && r != 0x85
}

// explain names the cause of a problem where the text shows a usual one.
func explain(problem *Problem, text []byte, at Chunk) *Problem {
	if problem.OverLimit {
		return problem
	}
	if bytes.Count(text[:min(len(text), 64)], []byte{0}) > min(len(text), 64)/4 {
		problem.Message = "the file is not UTF-8 text: it looks like UTF-16 without a byte order mark"
		problem.Help = "save it as UTF-8"
		return problem
	}
	// The parser notices some mistakes only a line or two later.
	for number := problem.Line; number >= max(at.Line, problem.Line-2); number-- {
		line, _ := Line(text, at, number)
		if message, help := commonMistake(line); message != "" {
			return &Problem{Line: number, Column: 1, Message: message, Help: help}
		}
	}
	if bytes.HasPrefix(text, []byte("NOTES:")) || bytes.Contains(text, []byte("\nNOTES:")) {
		problem.Help = NotesHelp
	}
	return problem
}

// commonMistake returns what is plainly wrong with a line, or "".
func commonMistake(line string) (message, help string) {
	content := strings.TrimLeft(line, " \t\u00a0")
	indent := line[:len(line)-len(content)]
	starts := func(prefix string) bool { return strings.HasPrefix(line, prefix) }
	switch {
	case strings.HasPrefix(content, "#") || content == "":
	case strings.Contains(indent, "\t"):
		return "the line is indented with a tab, which YAML does not allow", "indent with spaces"
	case strings.Contains(indent, "\u00a0"):
		return "the line is indented with no-break spaces, as text copied from a web page often is",
			"indent with plain spaces"
	case strings.Contains(content, ":\u00a0"):
		return "the colon is followed by a no-break space, as in text copied from a web page", "write a plain space"
	case strings.HasPrefix(content, "```"):
		return "the line is a fence of Markdown, not YAML", "remove it"
	case strings.HasPrefix(content, "//") || strings.HasPrefix(content, "/*"):
		return "neither JSON nor YAML has this form of comment", "remove it"
	case hasBareAction(content):
		return "this is a template that was not rendered: \"{{\" is not YAML", RenderHelp
	case starts("%"):
		return "kubectl does not read YAML directives", "remove the line"
	case starts("<<<<<<<") || starts("=======") || starts(">>>>>>>"):
		return "the file has an unresolved merge conflict", "resolve it and remove the markers"
	}
	return "", ""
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
