package yamldoc

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// Step is one field or list item on the way to a value.
type Step struct {
	// Key is nil for an item of a list. Value is as written, so it may be an alias.
	Key, Value *Node
}

// Walk follows a Kubernetes field path as far as the tree has it, and returns the steps and the rest of the path.
// A key with dots may be in brackets or stand as a plain child. With anyCase, letter case does not count.
func Walk(root *Node, path string, anyCase bool) (steps []Step, rest string) {
	for node := root; path != ""; {
		var step Step
		path = strings.TrimPrefix(path, ".")
		if IsList(node) {
			digits, after, _ := strings.Cut(strings.TrimPrefix(path, "["), "]")
			if i, err := strconv.Atoi(digits); err == nil && i >= 0 && i < len(node.Content) {
				step.Value, rest = node.Content[i], after
			}
		}
		for key, value := range Members(node) {
			// The longest key wins, so that "a.b" is not taken for "a". Of equal keys the last does, as in kubectl.
			if after, ok := cutKey(path, key.Value, anyCase); ok && (step.Key == nil || len(after) <= len(rest)) {
				step, rest = Step{key, value}, after
			}
		}
		if step.Value == nil {
			break
		}
		steps = append(steps, step)
		path, node = rest, Follow(step.Value)
	}
	return steps, path
}

func cutKey(path, key string, anyCase bool) (rest string, ok bool) {
	path, bracketed := strings.CutPrefix(path, "[")
	if len(path) < len(key) || path[:len(key)] != key && (!anyCase || !strings.EqualFold(path[:len(key)], key)) {
		return "", false
	}
	rest = path[len(key):]
	if bracketed {
		return strings.CutPrefix(rest, "]")
	}
	return rest, rest == "" || rest[0] == '.' || rest[0] == '['
}

// Find returns the node to point at for a path: a scalar's value, or else the key.
// For a missing field it is the nearest parent.
func Find(root *Node, path string, anyCase bool) *Node {
	steps, rest := Walk(root, path, anyCase)
	if len(steps) == 0 {
		return root
	}
	last := steps[len(steps)-1]
	value := last.Value
	oneLine := Follow(value).Kind == yaml.ScalarNode && value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) == 0
	if last.Key == nil || rest == "" && oneLine && (value.Value != "" || value.Style != 0) {
		return value
	}
	return last.Key
}

// Width returns about how many characters of its first line a node takes. A map or a list counts as its first key.
func Width(node *Node) int {
	switch {
	case node.Kind == yaml.AliasNode:
		return 1 + utf8.RuneCountInString(node.Value)
	case node.Kind == yaml.MappingNode && node.Style&yaml.FlowStyle == 0 && len(node.Content) > 0:
		return Width(node.Content[0])
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return 2 + utf8.RuneCountInString(node.Value)
	}
	return max(1, utf8.RuneCountInString(node.Value))
}

// Visit calls visit for every value that is written under root, with its path. It does not follow aliases.
// The path's bytes are reused.
func Visit(root *Node, path []byte, visit func(path []byte, value *Node)) {
	visit(path, root)
	for key, value := range Members(root) {
		Visit(value, AppendKey(path, key.Value), visit)
	}
	if IsList(root) {
		for i, item := range root.Content {
			Visit(item, AppendIndex(path, i), visit)
		}
	}
}

// AppendKey extends a path by a key: in brackets, unless it could be the name of a field.
func AppendKey(path []byte, key string) []byte {
	if key == "" || strings.ContainsAny(key, "./[] ") {
		return append(append(append(path, '['), key...), ']')
	}
	if len(path) > 0 {
		path = append(path, '.')
	}
	return append(path, key...)
}

// AppendIndex extends a path by a list's index.
func AppendIndex(path []byte, i int) []byte {
	return append(strconv.AppendInt(append(path, '['), int64(i), 10), ']')
}
