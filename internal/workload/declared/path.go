package declared

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// Path is a field path that may have wildcards: a key, an index or "*" for each step.
type Path []string

const wildcard = "*"

// ParsePath reads a path such as spec.roles[*].template. A key with dots goes in brackets.
func ParsePath(text string) (path Path, err error) {
	for rest := text; rest != "" || len(path) == 0; {
		var step string
		if inner, bracketed := strings.CutPrefix(rest, "["); bracketed {
			var closed bool
			if step, rest, closed = strings.Cut(inner, "]"); !closed {
				return nil, errors.New("a bracket is not closed")
			}
		} else {
			var dotted bool
			if rest, dotted = strings.CutPrefix(rest, "."); dotted == (len(path) == 0) {
				return nil, errors.New("a dot goes between two fields, and nowhere else")
			}
			end := strings.IndexAny(rest+".", ".[")
			step, rest = rest[:end], rest[end:]
		}
		if step == "" || step != wildcard && strings.ContainsAny(step, "*$?@()[]{}|'\" ") {
			return nil, errors.New("each step must be a field, [an index], [a key] or [*]")
		}
		path = append(path, step)
	}
	return path, nil
}

// Follows reports whether each of the path's wildcards stands for the same items as one of another path.
func (p Path) Follows(other Path) bool {
	for i := range slices.Backward(p) {
		if p[i] == wildcard {
			return i < len(other) && slices.Equal(p[:i+1], other[:i+1])
		}
	}
	return true
}

// boundTo replaces the wildcards by the steps of a match of the path that this one follows.
func (p Path) boundTo(match Path) Path {
	bound := slices.Clone(p)
	for i := range min(len(p), len(match)) {
		if p[i] == wildcard {
			bound[i] = match[i]
		}
	}
	return bound
}

// match is a value that a path leads to.
type match struct {
	node  *yamldoc.Node
	at    *field.Path
	steps Path
	// name is that of the item which the last wildcard stands for.
	name string
}

func (m match) child(step string, at *field.Path, node *yamldoc.Node) match {
	return match{yamldoc.Follow(node), at, append(slices.Clip(m.steps), step), m.name}
}

// children returns the items of a list or the values of a map, without those that are null.
func (m match) children() (children []match) {
	for key, value := range yamldoc.Members(m.node) {
		at := m.at.Child(key.Value)
		if strings.ContainsAny(key.Value, "./") {
			at = m.at.Key(key.Value)
		}
		children = append(children, m.child(key.Value, at, value))
	}
	if yamldoc.IsList(m.node) {
		for i, item := range m.node.Content {
			children = append(children, m.child(strconv.Itoa(i), m.at.Index(i), item))
		}
	}
	return slices.DeleteFunc(children, func(child match) bool { return yamldoc.IsNull(child.node) })
}

func (m match) lastStep() string { return m.steps[len(m.steps)-1] }

func (p Path) find(root *yamldoc.Node) []match {
	matches := []match{{node: root}}
	for _, step := range p {
		var next []match
		for _, parent := range matches {
			for _, child := range parent.children() {
				if step == wildcard {
					child.name = child.lastStep()
					if yamldoc.IsList(parent.node) {
						child.name = cmp.Or(yamldoc.GetString(child.node, "name"), parent.lastStep()+"-"+child.name)
					}
				}
				if step == wildcard || step == child.lastStep() {
					next = append(next, child)
				}
			}
		}
		matches = next
	}
	return matches
}
