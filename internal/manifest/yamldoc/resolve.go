package yamldoc

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Duplicate is a key that one map has twice. Kept is the later, which wins.
type Duplicate struct{ Map, Lost, Kept *Node }

// extent is the size of a value once its aliases are expanded.
type extent struct{ values, bytes, depth int }

// resolver visits each written node once, so it refuses an alias bomb without expanding it.
type resolver struct {
	tree *Tree
	// anchors has an entry once an anchored node is done: an alias that finds none is inside its own anchor.
	anchors map[*Node]extent
	aliased extent
}

func tooDeep(line int) *Problem {
	message := fmt.Sprintf("the document is nested deeper than the limit of %d levels", MaxDepth)
	return &Problem{Line: line, Column: 1, OverLimit: true, Message: message}
}

func problemAt(node *Node, message string) *Problem {
	return &Problem{Line: node.Line, Column: node.Column, Message: message}
}

func (r *resolver) resolve(node *Node, depth int) (extent, *Problem) {
	if depth > MaxDepth {
		return extent{}, tooDeep(node.Line)
	}
	size := extent{values: 1, bytes: len(node.Value)}
	switch node.Kind {
	case yaml.AliasNode:
		return r.alias(node, depth)
	case yaml.ScalarNode:
		if isPlain(node) && isNotFinite(node.Value) {
			return size, problemAt(node, "infinity and NaN have no form in JSON, which kubectl sends")
		}
	default:
		for _, child := range node.Content {
			part, problem := r.resolve(child, depth+1)
			if problem != nil {
				return size, problem
			}
			size = extent{size.values + part.values, size.bytes + part.bytes, max(size.depth, part.depth+1)}
		}
		if node.Kind == yaml.MappingNode {
			if problem := r.normalizeKeys(node); problem != nil {
				return size, problem
			}
		}
	}
	if node.Anchor != "" {
		if r.anchors == nil {
			r.anchors = map[*Node]extent{}
		}
		r.anchors[node] = size
	}
	return size, nil
}

func (r *resolver) alias(node *Node, depth int) (extent, *Problem) {
	size, done := r.anchors[node.Alias]
	r.aliased.values += size.values
	r.aliased.bytes += size.bytes
	switch {
	case !done:
		return size, problemAt(node, "this alias is inside the value that it stands for")
	case depth+size.depth > MaxDepth:
		return size, tooDeep(node.Line)
	case r.aliased.values > MaxValues || r.aliased.bytes > MaxSize:
		problem := problemAt(node,
			fmt.Sprintf("aliases expand the document past the limit of %d values or %d MiB", MaxValues, MaxSize>>20))
		problem.OverLimit = true
		return size, problem
	}
	return size, nil
}

// IsMerge reports whether a key is "<<".
func IsMerge(key *Node) bool { return key.Value == "<<" && key.Kind == yaml.ScalarNode && isPlain(key) }

// normalizeKeys makes every key of a map a string that is there once.
func (r *resolver) normalizeKeys(node *Node) *Problem {
	// Comparing each pair of keys is quickest for the few that most maps have.
	const few = 32
	simple := len(node.Content) <= 2*few
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if IsMerge(key) {
			simple = false
			continue
		}
		target := Follow(key)
		if target.Kind != yaml.ScalarNode || IsNull(target) {
			return problemAt(key, "a key must be text")
		}
		if name := Text(target); name != key.Value || key != target {
			key = &Node{Kind: yaml.ScalarNode, Value: name, Line: key.Line, Column: key.Column}
			node.Content[i] = key
			r.tree.Rewritten = true
		}
		for j := 0; simple && j < i; j += 2 {
			simple = node.Content[j].Value != key.Value
		}
	}
	if simple {
		return nil
	}
	return r.merge(node)
}

// merge rewrites a map in the order written, each key replacing an earlier one.
// So, as in kubectl and against the YAML specification, "<<" replaces the keys that stand before it.
func (r *resolver) merge(node *Node) *Problem {
	var content []*Node
	index, own := map[string]int{}, map[string]*Node{}
	set := func(key, value *Node) {
		if i, ok := index[key.Value]; ok {
			content[i], content[i+1] = key, value
		} else {
			index[key.Value] = len(content)
			content = append(content, key, value)
		}
	}
	for key, value := range Members(node) {
		if !IsMerge(key) {
			if lost := own[key.Value]; lost != nil {
				r.tree.Duplicates = append(r.tree.Duplicates, Duplicate{node, lost, key})
			}
			own[key.Value] = key
			set(key, value)
			continue
		}
		bases := []*Node{value}
		if value.Kind == yaml.SequenceNode {
			bases = value.Content
		}
		for _, base := range slices.Backward(bases) {
			if !IsMap(Follow(base)) {
				return problemAt(key, "\"<<\" merges a map or a list of maps, and this is neither")
			}
			for key, value := range Members(Follow(base)) {
				set(key, value)
			}
		}
	}
	node.Content = content
	r.tree.Rewritten = true
	return nil
}
