package fix

import (
	"bytes"
	"slices"

	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest"
	"github.com/willrun/willrun/internal/manifest/redact"
)

// Replacement puts Text in the place of a range of the source. The end is exclusive.
type Replacement struct {
	Line, Column, EndLine, EndColumn int
	Text                             string
}

// Replacements returns the changes to the file that carry out one finding's repair.
// It returns none where they would show a sensitive value, or cannot be made.
func Replacements(object *manifest.Object, finding *diag.Finding) (replacements []Replacement) {
	text, at := object.Chunk()
	// Each call parses the chunk again, which for a long one with many findings would take minutes.
	const maxSize = 64 << 10
	if len(finding.Fix) == 0 || len(text) > maxSize {
		return nil
	}
	d := document{text, at, object.Tree(), object.AnyCase}
	splices, _ := d.plan(editsIn(object, finding), d.parse)
	if len(splices) == 1 && splices[0].text == `"`+string(text[splices[0].start:splices[0].end])+`"` {
		// Two insertions quote a value without showing it.
		start, end := splices[0].start, splices[0].end
		splices = []splice{{start: start, end: start, text: `"`}, {start: end, end: end, text: `"`}}
	} else {
		redacted := redact.Chunk(apply(text, splices), at)
		if slices.ContainsFunc(splices, func(s splice) bool { return !bytes.Contains(redacted, []byte(s.text)) }) {
			return nil
		}
	}
	for _, s := range splices {
		start, end := at, at
		start.Advance(text[:s.start])
		end.Advance(text[:s.end])
		replacements = append(replacements, Replacement{start.Line, start.Column, end.Line, end.Column, s.text})
	}
	return replacements
}
