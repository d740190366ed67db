package redact

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/willrun/willrun/internal/manifest/yamldoc"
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

// unparsedWord matches what is not YAML's or JSON's syntax.
var unparsedWord = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[^-\s\x{a0}\x{feff}:,"'{}\[\]][^\s\x{a0}:,"'{}\[\]]*`)
})

// addUnparsed is for text with no tree, and so no paths. If it could hold anything sensitive, all is hidden but its
// punctuation and the names of common fields, which is what a syntax error is about.
func (m mask) addUnparsed(text []byte) {
	lower := bytes.ToLower(bytes.ReplaceAll(text, []byte{0}, nil))
	lower = bytes.ReplaceAll(lower, []byte("metadata"), nil)
	signs := slices.Concat(envFields, dataFields, copyFields, []string{"secret", "configmap", "value:", `"value"`, "@"})
	if !slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(lower, []byte(sign)) }) {
		return
	}
	for _, word := range unparsedWord().FindAllIndex(text, -1) {
		isKey := bytes.HasPrefix(bytes.TrimPrefix(text[word[1]:], []byte(`"`)), []byte(":"))
		if !isKey || !slices.Contains(commonFields(), string(text[word[0]:word[1]])) {
			m.add(text, word[0], word[1])
		}
	}
}

var commonFields = sync.OnceValue(func() []string {
	return strings.Fields(`apiVersion kind metadata name namespace labels annotations spec items template selector
		matchLabels replicas parallelism completions backoffLimit restartPolicy nodeSelector tolerations key operator
		effect affinity serviceAccountName containers initContainers image imagePullPolicy command args env envFrom
		value valueFrom secretKeyRef configMapKeyRef ports containerPort resources requests limits cpu memory
		nvidia.com/gpu volumes volumeMounts mountPath emptyDir securityContext type data stringData binaryData`)
})

func hideUnparsed(text []byte) []byte {
	text = yamldoc.WithLineFeeds(text)
	hidden := make(mask, len(text))
	hidden.addUnparsed(text)
	return hidden.apply(text)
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
