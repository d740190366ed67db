// Package commandline reads what a container would run, as text.
// Nothing is pulled or run, and what cannot be resolved is marked so.
//
// $(VAR) and $VAR are resolved from literal env values, and from those that operators set, such as LWS_GROUP_SIZE,
// PET_NNODES and PET_NPROC_PER_NODE.
package commandline

import (
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Word is one argument, as the program would get it.
type Word struct {
	// Text is all of the word if Known. Otherwise it is the part before the first thing that could not be resolved.
	Text  string
	Known bool
	Item  Item
}

// Item is a place in a container's command or args. All words of a shell script have that script's.
type Item struct {
	InArgs bool
	Index  int
}

// Path returns the item's path below that of its container.
func (i Item) Path(container *field.Path) *field.Path {
	if i.InArgs {
		return container.Child("args").Index(i.Index)
	}
	return container.Child("command").Index(i.Index)
}

// Count returns the word as a whole number, or 0 when it is none or not known.
func (w Word) Count() int64 {
	number, err := strconv.ParseInt(w.Text, 10, 32)
	if err != nil || !w.Known {
		return 0
	}
	return max(number, 0)
}

// Command is one run of a program. For a container without a command, it lacks the image's entrypoint.
type Command []Word

// Written returns a container's command and args as they are written.
func Written(container *corev1.Container) Command {
	words := make(Command, 0, len(container.Command)+len(container.Args))
	for i, text := range container.Command {
		words = append(words, Word{text, true, Item{false, i}})
	}
	for i, text := range container.Args {
		words = append(words, Word{text, true, Item{true, i}})
	}
	return words
}

// Read returns what a container runs: its own command line, or each command in the script that it gives to a shell.
// The operator's variables take the place of the container's own.
func Read(container *corev1.Container, operatorEnv map[string]string) []Command {
	words := Written(container)
	var env variables
	if Mentions(container, "$") {
		env = variablesOf(container, operatorEnv)
	}
	if script, ok := words.Script(); ok {
		return readScript(env.expand(words[script].Text), words[script].Item, env)
	}
	for i := range words {
		text, _, unresolved := strings.Cut(env.expand(words[i].Text), "$(")
		words[i].Text = text
		words[i].Known = !unresolved
	}
	return []Command{words}
}

// Mentions reports whether any of the texts is anywhere in a container's command or args. It is far cheaper than Read.
func Mentions(container *corev1.Container, texts ...string) bool {
	for _, list := range [2][]string{container.Command, container.Args} {
		for _, item := range list {
			for _, text := range texts {
				if strings.Contains(item, text) {
					return true
				}
			}
		}
	}
	return false
}

// From returns the command from the first word on that names one of the programs or Python modules, or nil.
// What comes before is a wrapper, such as exec, env or python -m.
func (c Command) From(programs ...string) Command {
	if len(c) > 0 && (c[0].Text == "echo" || c[0].Text == "printf") {
		return nil
	}
	for i, word := range c {
		for _, program := range programs {
			if word.Known && strings.HasSuffix(word.Text, program) && path.Base(word.Text) == program {
				return c[i:]
			}
		}
	}
	return nil
}

// Flag returns the value of the last flag with one of the names, given as "--name value" or "--name=value".
// Names are given without leading dashes. A '_' in the command matches a '-' in the name.
// A part in brackets, as in "tensor[-parallel-size]", may be cut short, as Python's argparse allows.
func (c Command) Flag(names ...string) (value Word, found bool) {
	for i, word := range c {
		if !strings.HasPrefix(word.Text, "-") {
			continue
		}
		name, rest, joined := strings.Cut(strings.TrimLeft(word.Text, "-"), "=")
		for _, wanted := range names {
			if !spells(name, wanted) {
				continue
			}
			value, found = Word{rest, joined && word.Known, word.Item}, true
			if !joined && word.Known && i+1 < len(c) {
				value = c[i+1]
			}
		}
	}
	return value, found
}

// Has reports whether a flag with one of the names is there.
func (c Command) Has(names ...string) bool {
	_, found := c.Flag(names...)
	return found
}

func spells(written, name string) bool {
	if len(written) > len(name) || written == "" || written[0] != name[0] {
		return false
	}
	start, optional, _ := strings.Cut(name, "[")
	rest, ok := strings.CutPrefix(strings.ReplaceAll(written, "_", "-"), start)
	return ok && strings.HasPrefix(optional, rest)
}

// HasPrefixed reports whether the name of a flag starts with one of the prefixes.
func (c Command) HasPrefixed(prefixes ...string) bool {
	return slices.ContainsFunc(c, func(word Word) bool {
		name, isFlag := strings.CutPrefix(word.Text, "--")
		if !isFlag {
			return false
		}
		name = strings.ReplaceAll(name, "_", "-")
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
	})
}

// ShowsAllFlags reports whether no flag can hide in the command. A word that is not known must be the value of a flag:
// after its "=", or after one of the flags that are known to take one.
func (c Command) ShowsAllFlags(takeValues ...string) bool {
	for i, word := range c {
		name, _, joined := strings.Cut(word.Text, "=")
		isFlag := strings.HasPrefix(name, "-")
		switch {
		case isFlag && strings.ContainsAny(name, " \n"):
			return false
		case word.Known || isFlag && joined:
		case i == 0 || strings.Contains(c[i-1].Text, "=") || !c[i-1:i].Has(takeValues...):
			return false
		}
	}
	return true
}
