package redact

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// mask says for each byte of a text whether it is hidden.
type mask []bool

// add hides a range, except white space and the quotes around a value: findings and repairs are often about those.
func (m mask) add(text []byte, start, end int) {
	for i := start; i < end; i++ {
		isOuterQuote := (text[i] == '"' || text[i] == '\'') && (i == start || i == end-1 || text[i-1] == ' ')
		m[i] = m[i] || text[i] > ' ' && !isOuterQuote
	}
}

// addCommentLines hides each line that is only a comment. It has no path, and may be an env value commented out.
func (m mask) addCommentLines(text []byte) {
	start := 0
	for line := range bytes.Lines(text) {
		if comment := bytes.TrimLeft(line, " \t"); len(comment) > 0 && comment[0] == '#' {
			m.add(text, start+len(line)-len(comment)+1, start+len(line))
		}
		start += len(line)
	}
}

func (m mask) apply(text []byte) []byte {
	if !slices.Contains(m, true) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i, c := range text {
		if !m[i] {
			out = append(out, c)
		} else if utf8.RuneStart(c) {
			out = append(out, '*')
		}
	}
	return out
}
