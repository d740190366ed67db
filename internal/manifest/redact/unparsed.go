package redact

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/willrun/willrun/internal/lazyregexp"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// addUnparsed is for text that has no tree, and so only indentation to tell paths by. It hides a ConfigMap or a Secret
// whole, and otherwise each line that names a sensitive field, up to the next well-known field that is not below it.
func (m mask) addUnparsed(text []byte) {
	isConfig := slices.ContainsFunc(slices.Collect(yamldoc.Mentions(text, "kind")), isConfigKind)
	// openIndent is that of the sensitive field that the line may be in, or -1.
	start, openIndent := 0, -1
	for line := range bytes.Lines(text) {
		content := bytes.TrimLeft(line, " \t-")
		indent := len(line) - len(content)
		key, _, _ := bytes.Cut(content, []byte(":"))
		if indent <= openIndent && slices.Contains(outerFields(), string(bytes.Trim(key, `"`))) {
			openIndent = -1
		}
		if openIndent < 0 && namesSensitiveField(content) {
			openIndent = indent
		}
		if isConfig || openIndent >= 0 {
			m.addWords(text, start, line)
		}
		start += len(line)
	}
}

func namesSensitiveField(line []byte) bool {
	// UTF-16 that is read as UTF-8 has a zero byte between letters.
	lower := strings.ToLower(strings.ReplaceAll(string(line), "\x00", ""))
	lower = strings.ReplaceAll(lower, "metadata", "")
	names := func(field string) bool { return strings.Contains(lower, field) }
	return names("value") || names("@") || slices.ContainsFunc(envFields, names) ||
		slices.ContainsFunc(dataFields, names) || isCopyField(lower) || namesSecret(lower)
}

// addWords hides all of a line but its punctuation and well-known keys, which is what a syntax error is about.
func (m mask) addWords(text []byte, start int, line []byte) {
	for _, at := range word().FindAllIndex(line, -1) {
		name := string(line[at[0]:at[1]])
		isKey := bytes.HasPrefix(bytes.TrimPrefix(line[at[1]:], []byte(`"`)), []byte(":"))
		if !isKey || !slices.Contains(outerFields(), name) && !slices.Contains(innerFields(), name) {
			m.add(text, start+at[0], start+at[1])
		}
	}
}

var (
	// word matches what is not YAML's or JSON's punctuation.
	word = lazyregexp.New(`[^-\s\x{a0}\x{feff}:,"'{}\[\]][^\s\x{a0}:,"'{}\[\]]*`)
	// outerFields are common in manifests, and never part of an env variable. innerFields may be.
	outerFields = sync.OnceValue(func() []string {
		return strings.Fields(`apiVersion kind metadata namespace labels annotations spec items template selector replicas
			parallelism completions backoffLimit restartPolicy nodeSelector tolerations affinity serviceAccountName
			containers initContainers image imagePullPolicy imagePullSecrets command args env envFrom ports resources
			requests limits volumes volumeMounts securityContext livenessProbe readinessProbe startupProbe`)
	})
	innerFields = sync.OnceValue(func() []string {
		return strings.Fields("name key value valueFrom secretKeyRef configMapKeyRef fieldRef type data stringData")
	})
)

func hideUnparsed(text []byte) []byte {
	text = yamldoc.WithLineFeeds(text)
	hidden := make(mask, len(text))
	hidden.addUnparsed(text)
	return hidden.apply(text)
}
