package commandline

import (
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// These bound the time and the stack that a script can take, as each bracket may nest. One beyond them is not read.
const (
	maxScriptLength = 16 << 10
	maxBrackets     = 500
)

var shells = []string{"sh", "bash", "dash", "ash", "zsh", "ksh"}

// Script returns the index of the script, when the command is a shell with -c.
func (c Command) Script() (int, bool) {
	start := 0
	if len(c) > 1 && path.Base(c[0].Text) == "env" {
		start = 1
	}
	if len(c) == 0 || !slices.Contains(shells, path.Base(c[start].Text)) {
		return 0, false
	}
	inline := false
	for i := start + 1; i < len(c); i++ {
		switch option := c[i].Text; {
		case option == "--" || option == "-":
			return i + 1, inline && i+1 < len(c)
		case !strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "+") || strings.ContainsAny(option, " \n"):
			return i, inline
		case !strings.HasPrefix(option, "--"):
			inline = inline || strings.Contains(option, "c")
			i += strings.Count(option, "o") // It takes the next word: -o pipefail.
		}
	}
	return 0, false
}

// A parser holds some kilobytes of buffers.
var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// readScript returns every simple command of a script, whichever branch it is in.
func readScript(script string, item Item, env variables) []Command {
	if len(script) > maxScriptLength || strings.Count(script, "(")+strings.Count(script, "{") > maxBrackets {
		return nil
	}
	parser := parsers.Get().(*syntax.Parser)
	file, err := parser.Parse(strings.NewReader(script), "")
	parsers.Put(parser)
	if err != nil {
		return nil
	}
	var calls []*syntax.CallExpr
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			calls = append(calls, node)
		case *syntax.Assign:
			// What the script sets may differ from one line to the next.
			if node.Name != nil {
				delete(env, node.Name.Value)
			}
		case *syntax.WordIter:
			delete(env, node.Name.Value)
		}
		return true
	})
	commands := make([]Command, len(calls))
	for i, call := range calls {
		commands[i] = make(Command, len(call.Args))
		for j, word := range call.Args {
			text, known := env.resolve(word.Parts)
			commands[i][j] = Word{text, known, item}
		}
	}
	return commands
}

// resolve returns the text of a word as far as it is known, and whether that is all.
func (env variables) resolve(parts []syntax.WordPart) (text string, known bool) {
	for _, part := range parts {
		var more string
		switch part := part.(type) {
		case *syntax.Lit:
			more, known = part.Value, true
		case *syntax.SglQuoted:
			more, known = part.Value, true
		case *syntax.DblQuoted:
			more, known = env.resolve(part.Parts)
		case *syntax.ParamExp:
			more, known = env.parameter(part)
		default:
			known = false
		}
		text += more
		if !known || len(text) > maxGrowth {
			return text, false
		}
	}
	return text, true
}

// parameter resolves $NAME and ${NAME}, where the value makes just one word.
func (env variables) parameter(expansion *syntax.ParamExp) (string, bool) {
	if expansion.Param == nil {
		return "", false
	}
	name := expansion.Param.Value
	value, ok := env[name]
	plain := expansion.Short || int(expansion.End().Offset()-expansion.Pos().Offset()) == len("${}")+len(name)
	if !ok || !plain || len(value) > maxGrowth || strings.ContainsAny(value, " \t\n") {
		return "", false
	}
	return value, true
}
