// Package fieldmask selects the fields of an object by their JSON paths, such as "spec.containers.name".
// A path passes through lists and pointers, and selects all that lies below its end.
package fieldmask

import "strings"

// Paths is a set of paths, as a tree. A path ends at an empty node.
type Paths map[string]Paths

// Parse reads paths that are separated by white space.
func Parse(text string) Paths {
	root := Paths{}
	for path := range strings.FieldsSeq(text) {
		root.add(path)
	}
	return root
}

func (p Paths) add(path string) {
	name, rest, nested := strings.Cut(path, ".")
	switch {
	case !nested:
		p[name] = Paths{}
	case p[name] == nil:
		p[name] = Paths{}
		p[name].add(rest)
	case !p[name].isEnd():
		p[name].add(rest)
	}
}

func (p Paths) isEnd() bool { return p != nil && len(p) == 0 }

// numbers ends a path that selects the numbers and booleans at any depth, and no text: "spec.#".
const numbers = "#"

// Filter returns the selected part of a value that was decoded with no type, or nil if there is none.
func (p Paths) Filter(value any) any { return p.filter(value, false) }

func (p Paths) filter(value any, keepNumbers bool) any {
	if p.isEnd() {
		return value
	}
	keepNumbers = keepNumbers || p[numbers] != nil
	switch value := value.(type) {
	case map[string]any:
		return p.filterMap(value, keepNumbers)
	case []any:
		var kept []any
		for _, item := range value {
			if item := p.filter(item, keepNumbers); item != nil {
				kept = append(kept, item)
			}
		}
		if kept != nil {
			return kept
		}
	case bool, int, int64, float64:
		if keepNumbers {
			return value
		}
	}
	return nil
}

func (p Paths) filterMap(members map[string]any, keepNumbers bool) any {
	kept := map[string]any{}
	for name, member := range members {
		if member := p[name].filter(member, keepNumbers); member != nil {
			kept[name] = member
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return kept
}
