package celeval

import (
	"slices"
	"strings"
)

// Mask lists the parts of an object that are not known, each as the steps of a pattern.
type Mask [][]string

// NewMask parses patterns. A pattern is field names, keys and indexes with spaces between them, where * is any.
// The value that it leads to is not known, unless it ends in one of these:
//
//	"+"      the list or map may have more entries; "+text" limits that to the keys which contain the text
//	"?"      any field that is missing, at any depth, may be there
func NewMask(patterns ...string) Mask {
	mask := make(Mask, len(patterns))
	for i, pattern := range patterns {
		mask[i] = strings.Fields(pattern)
	}
	return mask
}

// below returns the mask of one field or item.
func (m Mask) below(key string) (rest Mask) {
	for _, steps := range m {
		switch {
		case len(steps) == 0 || steps[0] == "?":
			rest = append(rest, steps)
		case steps[0] == key || steps[0] == "*":
			rest = append(rest, steps[1:])
		}
	}
	return rest
}

func (m Mask) hidesAll() bool {
	return slices.ContainsFunc(m, func(steps []string) bool { return len(steps) == 0 })
}

func (m Mask) isOpen() bool {
	return slices.ContainsFunc(m, func(steps []string) bool { return len(steps) == 1 && steps[0][0] == '+' })
}

// mayAdd reports whether a key that a map lacks may be there.
func (m Mask) mayAdd(key string) bool {
	return slices.ContainsFunc(m, func(steps []string) bool {
		if len(steps) == 0 || steps[0] == "?" {
			return true
		}
		if text, isOpen := strings.CutPrefix(steps[0], "+"); isOpen {
			return strings.Contains(key, text)
		}
		return steps[0] == key && (len(steps) == 1 || steps[1][0] == '+' || steps[1] == "?")
	})
}

// touches reports whether what is not known bears on the existence of a JSON pointer's target.
func (m Mask) touches(pointer string) bool {
	unescape := strings.NewReplacer("~1", "/", "~0", "~")
	for step := range strings.SplitSeq(strings.TrimPrefix(pointer, "/"), "/") {
		key := unescape.Replace(step)
		if m.mayAdd(key) {
			return true
		}
		m = m.below(key)
	}
	return false
}
